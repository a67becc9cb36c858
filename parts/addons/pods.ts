import { under } from '../../contract/updates.ts';
import { list, someOf, struct, templateOf, TEXT, type TypeOf } from '../../lib/shape.ts';

// Our pods on the management cluster meet the "restricted" Pod Security Standard.

export const RESTRICTED_POD = {
  runAsNonRoot: true,
  runAsUser: 65532,
  seccompProfile: { type: 'RuntimeDefault' as const },
};

export const RESTRICTED_CONTAINER = {
  allowPrivilegeEscalation: false,
  readOnlyRootFilesystem: true,
  capabilities: { drop: ['ALL'] },
};

/** What the API server fills into a pod. */
export const POD_DEFAULTS = {
  dnsPolicy: 'ClusterFirst',
  restartPolicy: 'Always',
  schedulerName: 'default-scheduler',
  terminationGracePeriodSeconds: 30,
  'containers.*.terminationMessagePath': '/dev/termination-log',
  'containers.*.terminationMessagePolicy': 'File',
  'volumes.*.secret.defaultMode': 420,
};

export const podWritten = (prefix: string) =>
  under(prefix, ['metadata.creationTimestamp', 'spec.serviceAccount', 'spec.containers.*.imagePullPolicy']);

const containerShape = () => someOf({ image: TEXT, command: list(TEXT), args: list(TEXT) });
export type Container = TypeOf<typeof containerShape>;

export const podTemplateShape = templateOf(() => struct({ containers: list(containerShape()) }, {}));
