import { join } from 'node:path';
import { folderWith, output, read, ROOT } from '../../support/project.ts';
import { patiently, start } from '../../support/servers.ts';
import { manifestsAt } from '../../upstream/api-server.ts';
import { requireIsolation } from '../../upstream/isolation.ts';
import { startManagement, startManager } from '../../upstream/management.ts';
import { binary, crdsOf, registerWebhooks, releaseOf } from '../../upstream/modules.ts';
import { OPENSTACK, ORC, SUPPORT } from './prepare.ts';

/** As openstack_cloud.py serves them. */
const SERVICES = { nova: '8774/v2.1', neutron: '9696/v2.0', octavia: '9876/v2/lbaas', cinder: '8776/v3' };

async function tokenFor({ auth_url: url, username, password, project_name: project }) {
  const domain = { id: 'default' };
  const identity = { methods: ['password'], password: { user: { name: username, password, domain } } };
  const response = await fetch(`${url}/auth/tokens`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ auth: { identity, scope: { project: { name: project, domain } } } }),
  });
  return response.headers.get('x-subject-token');
}

/** The real OpenStack services, and a management cluster with the zone-ports policy whose provider talks to them. */
export async function startOpenStack() {
  requireIsolation();
  const folder = join(folderWith(), 'cloud');
  const cloud = start(join(OPENSTACK.folder, 'bin/python'), [join(SUPPORT, 'openstack_cloud.py'), folder]);
  const images = manifestsAt(join(releaseOf('openstack', ORC), 'config/crd/bases/openstack.k-orc.cloud_images.yaml'));
  const server = await startManagement([...crdsOf('openstack'), ...images]);
  server.processes.push(cloud);
  const manager = await startManager(server, binary('openstack', 'manager'));
  await registerWebhooks(server, 'openstack', manager.port);
  await server.applyAll(manifestsAt(join(ROOT, 'kustomize/zone-ports/v1beta1/policy.yaml')));
  await patiently('the cloud', () => /^ready$|has ended/m.test(cloud.log()));
  if (!/^ready$/m.test(cloud.log())) throw new Error(cloud.log());

  const clouds = read(folder, 'clouds.yaml');
  await server.applyAll([
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'ams-cloud', namespace: 'fleet' },
      stringData: { 'clouds.yaml': clouds },
    },
  ]);
  const headers = {
    'x-auth-token': await tokenFor(JSON.parse(clouds).clouds.openstack.auth),
    accept: 'application/json',
  };
  /** What a service lists at a path, to the provider's own user. */
  const list = async (service, path) =>
    Object.values(await (await fetch(`http://127.0.0.1:${SERVICES[service]}/${path}`, { headers })).json()).find(
      Array.isArray,
    );
  return { server, manager, list, folder };
}

/** Each server of a cluster as "group zone subnets", from Nova and Neutron alone. */
export async function serversOf(list, name) {
  const [ports, subnets] = [await list('neutron', 'ports'), await list('neutron', 'subnets')];
  const subnetsOf = (id) =>
    ports
      .filter((port) => port.device_id === id)
      .flatMap((port) =>
        port.fixed_ips.map((address) => subnets.find((subnet) => subnet.id === address.subnet_id).name),
      );
  return (await list('nova', `servers/detail?name=^${name}-`))
    .map(
      (each) =>
        `${/^[^-]+-(control-plane|[a-z]+)/.exec(each.name)[1]} ${each['OS-EXT-AZ:availability_zone']} ${subnetsOf(each.id)}`,
    )
    .sort();
}

/** Runs a CronJob's own command and environment, with the real client and the Secret's files from a folder. */
export function runJob({ spec }, folder) {
  const [{ command, env }] = spec.jobTemplate.spec.template.spec.containers;
  const variables = Object.fromEntries(env.map(({ name, value }) => [name, value.replace('/etc/openstack', folder)]));
  return output(command[0], command.slice(1), {
    env: { ...variables, PATH: `${OPENSTACK.folder}/bin:${process.env.PATH}` },
  });
}
