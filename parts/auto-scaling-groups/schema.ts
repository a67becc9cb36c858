import type { Group } from '../../intent/group.ts';
import * as format from '../../intent/schema/formats.ts';
import { integer, listOf, object, optional } from '../../intent/schema/kit.ts';
import { OwnFields, type FieldsOf } from '../../intent/schema/own-fields.ts';
import { instanceTypeName } from '../aws/account.ts';
import type { Aws } from '../aws/schema.ts';

export const TYPE = 'autoScalingGroup';

export const FIELDS = new OwnFields(() => ({
  pool: {
    otherMachines: optional(
      listOf(instanceTypeName(), 39),
      'For an Auto Scaling group: further instance types of the same size, from which AWS chooses too.',
    ),
    onDemand: optional(
      object({
        base: optional(format.count(), 'How many machines of each zone are always on demand.'),
        percent: optional(integer(0, 100), 'The share of the rest that is on demand.'),
      }),
      'For an Auto Scaling group with `spot`: the machines that are not spot instances.',
    ),
  },
}));

/** AWS rounds a share up to a whole machine, so a refresh starts each new one before it ends an old one. */
export const DEFAULTS = { 'rollout.maxSurge': '10%', 'rollout.maxUnavailable': '0%' } as const;

export type Asg = Aws & Pick<FieldsOf<typeof FIELDS>, 'machine'>;
export type AsgPool = Group<Asg>;

export const isAsg = ({ part }: Group): boolean => part?.type === TYPE;
