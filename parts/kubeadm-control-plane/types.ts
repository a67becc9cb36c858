import { deletionShape, objectRefShape, strategyShape } from '../../lib/cluster-api.ts';
import { NUMBER, someOf, struct, TEXT, textMap, type TypeOf } from '../../lib/shape.ts';
import { kubeadmConfigSpecShape } from '../kubeadm-bootstrap/types.ts';

export const controlPlaneSpecShape = () =>
  struct(
    {
      version: TEXT,
      machineTemplate: struct(
        { spec: struct({ infrastructureRef: objectRefShape() }, { deletion: deletionShape() }) },
        { metadata: someOf({ labels: textMap() }) },
      ),
    },
    {
      replicas: NUMBER,
      rollout: someOf({
        after: TEXT,
        strategy: strategyShape(),
        before: someOf({ certificatesExpiryDays: NUMBER }),
      }),
      kubeadmConfigSpec: kubeadmConfigSpecShape(),
    },
  );
export type ControlPlaneSpec = TypeOf<typeof controlPlaneSpecShape>;
