import type { Rule } from '../../intent/rules/rule.ts';
import type { RuleInfo } from '../../lib/diagnostics.ts';
import { isOfKind, specOf, type ObjectType } from '../../lib/kube.ts';
import { seconds } from '../../lib/units.ts';
import type { Aws, AwsGroup } from '../aws/schema.ts';
import type { CloudPoolSpec } from './types.ts';

/** For what only a patch can set. */
export const DENIED: RuleInfo = {
  id: 'aws-admission',
  why: "The provider's webhook would deny the object.",
  fix: 'correct the patch',
};

/** For the pools that have a launch template, whose objects are of this kind. */
export const launchRules = (kind: ObjectType, launches: (pool: AwsGroup) => boolean): Rule<Aws>[] => [
  {
    id: 'aws-image-unpinned',
    severity: 'warning',
    why: "The provider looks up a launch template's image at every reconcile, and replaces all machines when it finds a newer one.",
    fix: 'set image to an AMI id, or to a map of them by version',
    pool(pool, report) {
      if (!launches(pool) || pool.spec.retired) return;
      const { image, imagePath, title, cluster, spec } = pool;
      if ((spec.image ?? cluster.spec.image) === undefined)
        report(
          pool.at(),
          `${title} has a launch template and no image, so each image that AWS publishes replaces its machines`,
        );
      else if (/[*?]/.test(image ?? ''))
        report(imagePath, `each new image that matches ${image} replaces the machines of ${title}`);
    },
  },
  {
    ...DENIED,
    patched(object, report) {
      const { lifecycleHooks = [] } = isOfKind(object, kind) ? specOf<CloudPoolSpec>(object) : {};
      lifecycleHooks.forEach(({ name, roleARN, notificationTargetARN, heartbeatTimeout = '1h' }, index) => {
        const at = ['spec', 'lifecycleHooks', index];
        if (!name) report(at, 'a lifecycle hook needs a name');
        if ((roleARN === undefined) !== (notificationTargetARN === undefined))
          report(at, 'a lifecycle hook has both roleARN and notificationTargetARN, or neither');
        if (seconds(heartbeatTimeout) < 30 || seconds(heartbeatTimeout) > 172_800)
          report(at, "a lifecycle hook's heartbeatTimeout is from 30s to 48h");
      });
    },
  },
];
