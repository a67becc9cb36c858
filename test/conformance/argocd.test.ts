import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../index.ts';
import { startRepoServer } from '../support/argocd.ts';
import { intentOf, objectsOf, pick } from '../support/intents.ts';
import { capifold, commitAll, folderWith, needing, objectsIn, write } from '../support/project.ts';
import { eventually, freePorts, start } from '../support/servers.ts';
import { ApiServer, CRDS, manifestsAt, TOOLS } from '../upstream/api-server.ts';

function settings(server, url) {
  const labels = { 'app.kubernetes.io/part-of': 'argocd' };
  const inArgo = (kind, name, more = labels) => ({
    apiVersion: 'v1',
    kind,
    metadata: { name, namespace: 'argocd', labels: more },
  });
  const config = JSON.stringify({
    bearerToken: server.token,
    tlsClientConfig: { caData: Buffer.from(server.ca).toString('base64') },
  });
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'argocd' } },
    { ...inArgo('ConfigMap', 'argocd-cm'), data: { 'cluster.inClusterEnabled': 'false' } },
    { ...inArgo('Secret', 'argocd-secret'), stringData: { 'server.secretkey': 'test' } },
    {
      ...inArgo('Secret', 'management', { 'argocd.argoproj.io/secret-type': 'cluster' }),
      stringData: { name: 'management', server: url, config },
    },
    {
      ...inArgo('AppProject', 'default'),
      apiVersion: 'argoproj.io/v1alpha1',
      spec: {
        sourceRepos: ['*'],
        destinations: [{ server: '*', namespace: '*' }],
        clusterResourceWhitelist: [{ group: '*', kind: '*' }],
      },
    },
  ];
}

needing(
  test,
  CRDS,
  'argocd',
  'redis-server',
  ...TOOLS,
)('the real application controller syncs, stays synced after write-back, and brings a change', async () => {
  const server = await ApiServer.start(
    manifestsAt(...['cluster-api', 'aws', 'argo-cd'].map((folder) => join(CRDS, folder))),
  );
  const repoServer = await startRepoServer();
  try {
    const url = `https://127.0.0.1:${server.port}`;
    const repository = commitAll(folderWith({ 'video/cluster.yaml': toYaml([intentOf('aws-edge')]) }));
    const [application] = objectsIn(
      capifold(['gitops', 'argocd', '--repo', `file://${repository}`, repository]).stdout,
    );
    application.spec.destination.server = url;
    await server.applyAll([...settings(server, url), application]);
    const [metrics] = await freePorts(1);
    const flags = [
      '-n',
      'argocd',
      '--kubeconfig',
      server.kubeconfig,
      '--redis',
      `127.0.0.1:${repoServer.redis}`,
      '--repo-server',
      `127.0.0.1:${repoServer.grpc}`,
      '--repo-server-plaintext',
      '--metrics-port',
      metrics,
    ];
    const controller = start('argocd', flags, {
      ARGOCD_BINARY_NAME: 'argocd-application-controller',
      HOME: folderWith(),
    });
    server.processes.push(controller);
    const refreshed = async () => {
      await server.patch(application, { metadata: { annotations: { 'argocd.argoproj.io/refresh': 'hard' } } });
      return eventually(
        'a refresh',
        async () => {
          const { metadata, status } = await server.get(application);
          return !metadata.annotations['argocd.argoproj.io/refresh'] && status;
        },
        controller.log,
      );
    };
    const synced = () =>
      eventually(
        'Synced',
        async () => {
          const { status } = await server.get(application);
          return status?.sync?.status === 'Synced' && status.operationState?.phase === 'Succeeded' && status;
        },
        controller.log,
      );

    const objects = objectsOf(intentOf('aws-edge'));
    const first = await synced();
    assert.is(first.resources.length, objects.length);

    const infrastructure = pick(objects, 'AWSCluster');
    const deployment = pick(objects, 'MachineDeployment', 'video-general-us-east-1a');
    const controlPlaneEndpoint = { host: 'nlb.example.com', port: 6443 };
    const subnets = infrastructure.spec.network.subnets.map((subnet, index) => ({
      ...subnet,
      resourceID: `subnet-0${index}`,
    }));
    await server.patch(infrastructure, { spec: { controlPlaneEndpoint, network: { vpc: { id: 'vpc-01' }, subnets } } });
    await server.patch(pick(objects, 'Cluster'), { spec: { controlPlaneEndpoint } });
    await server.patch(deployment, { spec: { replicas: 3 } });
    const later = await refreshed();
    assert.equal([later.sync.status, later.operationState.startedAt], ['Synced', first.operationState.startedAt]);

    const edited = intentOf('aws-edge', 'pools: {general: {machine: m7i.xlarge}}');
    commitAll(write(repository, { 'video/cluster.yaml': toYaml([edited]) }));
    await refreshed();
    const template = pick(objectsOf(edited), 'AWSMachineTemplate', 'video-general-us-east-1a');
    await eventually(
      'the change',
      async () => (await server.get(deployment)).spec.template.spec.infrastructureRef.name === template.metadata.name,
      controller.log,
    );
    await synced();
    assert.is((await server.get(deployment)).spec.replicas, 3);
    assert.equal((await server.get(infrastructure)).spec.network.subnets, subnets);
  } finally {
    repoServer.stop();
    server.stop();
  }
});

test.run();
