import { list, someOf, TEXT, textMap, type TypeOf } from '../../lib/shape.ts';
import { setupFields } from '../cloud-init/types.ts';

// The fields of the EKS bootstrap provider's v1beta2 that capifold writes or reads.

export const nodeadmSpecShape = () =>
  someOf({ ...setupFields(), kubelet: someOf({ flags: list(TEXT) }), preNodeadmCommands: list(TEXT) });
export type NodeadmSpec = TypeOf<typeof nodeadmSpecShape>;

export const scriptSpecShape = () =>
  someOf({
    ...setupFields(),
    kubeletExtraArgs: textMap(),
    preBootstrapCommands: list(TEXT),
    postBootstrapCommands: list(TEXT),
  });
export type ScriptSpec = TypeOf<typeof scriptSpecShape>;
