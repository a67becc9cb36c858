import { once } from 'node:events';
import { createServer, request } from 'node:https';
import { join } from 'node:path';
import { read } from '../../support/project.ts';
import { eventually, freePorts, start } from '../../support/servers.ts';
import { requireIsolation } from '../../upstream/isolation.ts';
import { startManagement, startManager } from '../../upstream/management.ts';
import { binary, crdsOf, registerWebhooks } from '../../upstream/modules.ts';
import { MOTO, SUPPORT } from './prepare.ts';

const TAGS = 'sigs.k8s.io/cluster-api-provider-aws';
const tag = ({ Tags = [] }, key) => Tags.find(({ Key }) => Key === key)?.Value;
export const roleOf = (resource) => tag(resource, `${TAGS}/role`);

const labels = { 'k8s-app': 'aws-node' };

/** EKS installs it, and the provider admits no node until it is there. */
const VPC_CNI = {
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  metadata: { name: 'aws-node', namespace: 'kube-system' },
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: 'aws-node', image: 'aws-node' }] } },
  },
};

/** Has the management cluster's API server stand in for that of EKS, whose tokens it would not take. */
async function asEksEndpoint(server) {
  await server.applyAll([VPC_CNI]);
  const tls = { key: read(server.folder, 'tls.key'), cert: server.ca };
  const proxy = createServer(tls, (incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${server.token}` };
    const target = {
      host: '127.0.0.1',
      port: server.port,
      ca: server.ca,
      path: incoming.url,
      method: incoming.method,
      headers,
    };
    const forwarded = request(target, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return `https://127.0.0.1:${proxy.address().port}`;
}

/** moto, and a management cluster whose AWS provider talks to it. */
export async function startAws() {
  requireIsolation();
  const [port] = await freePorts(1);
  const endpoint = `http://127.0.0.1:${port}`;
  const server = await startManagement(crdsOf('aws'));
  const moto = start(join(MOTO.folder, 'bin/python'), ['-B', join(SUPPORT, 'moto_server.py'), port], {
    EKS_ENDPOINT: await asEksEndpoint(server),
    EKS_AUTHORITY: btoa(server.ca),
  });
  server.processes.push(moto);
  await eventually('moto', () => moto.log().includes('ready'), moto.log);
  const manager = await startManager(
    server,
    binary('aws', 'manager'),
    ['--feature-gates=MachinePool=true,BootstrapFormatIgnition=true'],
    { AWS_ENDPOINT_URL: endpoint },
  );
  await registerWebhooks(server, 'aws', manager.port);
  const sdk = async (...call) =>
    (await fetch(`${endpoint}/sdk`, { method: 'POST', body: JSON.stringify(call) })).json();
  return { server, manager, moto, sdk, stateOf: (name) => stateOf(sdk, name) };
}

async function balancersIn(sdk, vpc) {
  const { LoadBalancers } = await sdk('elbv2', 'describe_load_balancers', {});
  const { LoadBalancerDescriptions } = await sdk('elb', 'describe_load_balancers', {});
  const found = LoadBalancerDescriptions.filter(({ VPCId }) => VPCId === vpc).map(({ Subnets }) => ({
    type: 'classic',
    subnets: Subnets,
    targets: [],
  }));
  for (const { LoadBalancerArn, Type, AvailabilityZones } of LoadBalancers.filter(({ VpcId }) => VpcId === vpc)) {
    const [{ TargetGroupArn }] = (await sdk('elbv2', 'describe_target_groups', { LoadBalancerArn })).TargetGroups;
    const { TargetHealthDescriptions } = await sdk('elbv2', 'describe_target_health', { TargetGroupArn });
    found.push({
      type: Type,
      subnets: AvailabilityZones.map(({ SubnetId }) => SubnetId),
      targets: TargetHealthDescriptions.map(({ Target }) => Target.Id),
    });
  }
  return found;
}

/** One cluster's part of the cloud, read through EC2's own API, as sorted lines with no id and no cluster's name. */
async function stateOf(sdk, name) {
  const [vpc] = (
    await sdk('ec2', 'describe_vpcs', { Filters: [{ Name: `tag:${TAGS}/cluster/${name}`, Values: ['owned'] }] })
  ).Vpcs;
  const Filters = [{ Name: 'vpc-id', Values: [vpc.VpcId] }];
  const [subnets, tables, nats, carriers, groups, reservations] = await Promise.all(
    ['subnets', 'route_tables', 'nat_gateways', 'carrier_gateways', 'security_groups', 'instances'].map(async (what) =>
      Object.values(await sdk('ec2', `describe_${what}`, { Filters })).find(Array.isArray),
    ),
  );
  const balancers = await balancersIn(sdk, vpc.VpcId);
  const placeOf = (id) => {
    const subnet = subnets.find(({ SubnetId }) => SubnetId === id);
    return `${roleOf(subnet)} ${subnet.AvailabilityZone}`;
  };
  const routeOf = (id) => {
    const table = tables.find(({ Associations }) => Associations.some(({ SubnetId }) => SubnetId === id));
    const route = table?.Routes.find(({ DestinationCidrBlock }) => DestinationCidrBlock === '0.0.0.0/0') ?? {};
    const nat = nats.find(({ NatGatewayId }) => NatGatewayId === route.NatGatewayId);
    if (nat) return `the NAT gateway in ${placeOf(nat.SubnetId)}`;
    return route.CarrierGatewayId ? 'the carrier gateway' : route.GatewayId ? 'the internet gateway' : 'nothing';
  };
  const natRanges = nats.flatMap(({ NatGatewayAddresses }) =>
    NatGatewayAddresses.map(({ PublicIp }) => `${PublicIp}/32`),
  );
  const instanceLine = (instance) => {
    const [, pool] = new RegExp(`^${name}-(control-plane|[a-z]+)`).exec(tag(instance, 'Name'));
    const isTarget = balancers.some(({ targets }) => targets.includes(instance.InstanceId));
    return `${pool} in ${placeOf(instance.SubnetId)}${instance.PublicIpAddress ? ', with a public address' : ''}${isTarget ? ', behind the load balancer' : ''}`;
  };
  const rangesOf = (role) =>
    groups
      .filter((group) => roleOf(group) === role)
      .flatMap(({ IpPermissions }) => IpPermissions.flatMap(({ IpRanges }) => IpRanges))
      .map(({ CidrIp }) => (natRanges.includes(CidrIp) ? 'a NAT gateway' : CidrIp));
  const instances = reservations.flatMap(({ Instances }) => Instances).filter(({ State }) => State.Name === 'running');
  const lines = {
    vpc: [vpc.CidrBlock, ...carriers.map(() => 'carrier gateway')],
    subnets: subnets.map(({ SubnetId, CidrBlock }) => `${placeOf(SubnetId)} ${CidrBlock} through ${routeOf(SubnetId)}`),
    balancer: balancers.flatMap(({ type, subnets: ids }) => ids.map((id) => `${type} in ${placeOf(id)}`)),
    admitted: rangesOf('apiserver-lb'),
    instances: instances.map(instanceLine),
    bastion: instances
      .filter((instance) => roleOf(instance) === 'bastion')
      .map(({ InstanceType, KeyName }) => `${InstanceType} with the key ${KeyName}, for ${rangesOf('bastion')}`),
    tagged: Object.entries({ vpc: [vpc], subnets, tables, nats, carriers, groups }).flatMap(([kind, all]) =>
      all.flatMap((each) => tag(each, 'team') ?? []).map((team) => `${kind} ${team}`),
    ),
  };
  return Object.fromEntries(Object.entries(lines).map(([part, each]) => [part, each.sort()]));
}
