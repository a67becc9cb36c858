import { mapFrom, type Trial } from '../../contract/importing.ts';
import type { Group } from '../../intent/group.ts';
import { taintText } from '../../intent/labels.ts';
import { CONTROL_PLANE_TAINT } from '../../lib/cluster-api.ts';
import { equal, type Json, type JsonObject } from '../../lib/json.ts';
import type { KubeObject, Labels } from '../../lib/kube.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { fileAt, fitsBlock } from '../cloud-init/files.ts';
import { fileFields, labelFields, refuseCredentialsIn, withFeatures } from '../cloud-init/import.ts';
import type { BootstrapFile } from '../cloud-init/types.ts';
import { draftUsersAndTime } from '../cloud-init/users.ts';
import { diskFields } from '../machines/disks.ts';
import { unescapeJinja } from './cloud-config.ts';
import { encodedSetupOf, formatOf } from './encoding.ts';
import { bootstrapConfigs } from './objects.ts';
import type { Argument, KubeadmConfigSpec } from './types.ts';

/** Reads a command or a flag's value back. */
const textIn =
  ({ format }: KubeadmConfigSpec) =>
  (value: string): Json =>
    format === 'ignition' ? value : (unescapeJinja(value) ?? { template: value });

export const flagFields = (
  config: KubeadmConfigSpec,
  list: Argument[] | undefined,
  isGenerated: (name: string) => boolean,
) =>
  mapFrom(
    list?.filter(({ name }) => !isGenerated(name)),
    ({ name, value }) => [name, textIn(config)(value)],
  );

/** Whether the manifests have every file and command that a group would generate. */
export function hasAllOf(config: KubeadmConfigSpec, group: Group, baseline: Group): boolean {
  const [wanted, given] = [encodedSetupOf(group), encodedSetupOf(baseline)];
  return (
    wanted.files.every(
      ({ value }) => equal(fileAt(config, value.path), value) || given.files.some((file) => equal(file.value, value)),
    ) &&
    wanted.before.every(
      ({ value }) =>
        config.preKubeadmCommands?.includes(value) || given.before.some((command) => command.value === value),
    )
  );
}

/** Content that would be encoded stays as it is only as a template. */
const keyFor = ({ content = '' }: BootstrapFile) =>
  content === '' || (fitsBlock(content) && !/\{[{%#]/.test(content)) ? 'content' : 'template';

export function bootstrapFields(
  config: KubeadmConfigSpec,
  machineLabels: Labels | undefined,
  trial: Trial,
): JsonObject {
  const format = config.format === 'ignition' ? config.format : undefined;
  const bare = trial({ nodes: { format } });
  const { kubeletExtraArgs, taints } = (config.joinConfiguration ?? config.initConfiguration)?.nodeRegistration ?? {};
  const source = { config, group: bare, trustStore: formatOf(bare).trustStore };
  const features = withFeatures({ format }, source, (nodes) => hasAllOf(config, trial({ nodes }), bare));
  const disks = diskFields(config.preKubeadmCommands ?? [], trial);
  const generated = encodedSetupOf(trial({ nodes: features, disks }));
  const listed = taints
    ?.map(taintText)
    .filter((taint, _, all) => !bare.isControlPlane || taint !== CONTROL_PLANE_TAINT || all.length === 1);
  return {
    disks,
    labels: labelFields(kubeletExtraArgs?.find(({ name }) => name === 'node-labels')?.value, machineLabels),
    taints: bare.isControlPlane ? listed : nonEmpty(listed),
    nodes: {
      ...features,
      files: mapFrom(
        config.files?.filter(({ path }) => !generated.files.some(({ value }) => value.path === path)),
        (file) => [file.path, fileFields(file, format ? { key: 'content', mode: '0644' } : { key: keyFor(file) })],
      ),
      commands: nonEmpty({
        before: nonEmpty(
          config.preKubeadmCommands
            ?.filter((command) => !generated.before.some(({ value }) => value === command))
            .map(textIn(config)),
        ),
        after: nonEmpty(config.postKubeadmCommands?.map(textIn(config))),
      }),
      kubeletArgs: flagFields(
        config,
        kubeletExtraArgs,
        (name) => name === 'node-labels' || generated.kubeletArgs.some(({ value }) => value.name === name),
      ),
      ...draftUsersAndTime(config, bare),
    },
  };
}

export function draftNodes(object: KubeObject, machineLabels: Labels | undefined, trial: Trial): JsonObject {
  return bootstrapFields(bootstrapConfigs([object])[0] ?? {}, machineLabels, trial);
}

export function refuseCredentials(object: KubeObject): void {
  for (const config of bootstrapConfigs([object]))
    refuseCredentialsIn(object, config, [...(config.preKubeadmCommands ?? []), ...(config.postKubeadmCommands ?? [])]);
}
