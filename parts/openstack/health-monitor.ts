import type { ICronJobSpec } from 'kubernetes-models/batch/v1/CronJobSpec';
import { newObject } from '../../contract/objects.ts';
import type { JsonObject } from '../../lib/json.ts';
import type { KubeObject } from '../../lib/kube.ts';
import { fitName } from '../../lib/names.ts';
import { healthMonitorScript } from '../../templates/index.js';
import { RESTRICTED_CONTAINER, RESTRICTED_POD } from '../addons/pods.ts';
import { resourceName } from './cloud-config.ts';
import { CRON_JOB } from './kinds.ts';
import { cloudOf, type OpenStackCluster } from './schema.ts';

const CREDENTIALS = '/etc/openstack';
const LONGEST_CRONJOB_NAME = 52;

export function healthMonitorJobName(cluster: string): string {
  return fitName(`${cluster}-health-monitor`, LONGEST_CRONJOB_NAME);
}

/**
 * The provider recreates a deleted monitor but never touches its admin state, so this keeps it in the state asked for.
 * A CronJob, because a Job can be neither edited nor run again.
 */
export function healthMonitorJob(cluster: OpenStackCluster): KubeObject[] {
  const { enabled, image } = cluster.spec.api?.healthMonitor ?? {};
  if (enabled === undefined) return [];
  const environment = {
    MONITOR: `${resourceName(cluster)}-kubeapi-${cluster.apiPort}`,
    OS_CLIENT_CONFIG_FILE: `${CREDENTIALS}/clouds.yaml`,
    OS_CLOUD: cloudOf(cluster),
    CA_FILE: `${CREDENTIALS}/cacert`,
    PAUSE: '10',
  };
  const container = {
    name: 'health-monitor',
    image,
    command: ['sh', '-c', healthMonitorScript({ enabled })],
    env: Object.entries(environment).map(([name, value]) => ({ name, value })),
    resources: { requests: { cpu: '50m', memory: '128Mi' } },
    securityContext: RESTRICTED_CONTAINER,
    volumeMounts: [{ name: 'credentials', mountPath: CREDENTIALS, readOnly: true }],
  };
  const spec = {
    schedule: '*/15 * * * *',
    concurrencyPolicy: 'Forbid',
    successfulJobsHistoryLimit: 1,
    jobTemplate: {
      spec: {
        // The script never gives up, so a run ends here, just before the next is due.
        activeDeadlineSeconds: 840,
        backoffLimit: 0,
        template: {
          spec: {
            restartPolicy: 'Never',
            automountServiceAccountToken: false,
            securityContext: RESTRICTED_POD,
            containers: [container],
            volumes: [{ name: 'credentials', secret: { secretName: cluster.settings.credentials.secret } }],
          },
        },
      },
    },
  } satisfies ICronJobSpec & JsonObject;
  return [newObject(cluster, CRON_JOB, { name: healthMonitorJobName(cluster.name) }, { spec })];
}
