import { once } from 'node:events';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { imported, objectsOf, planOf } from '../support/intents.ts';
import { needing, objectsIn, read } from '../support/project.ts';
import { ApiServer, TOOLS } from '../upstream/api-server.ts';
import { crdsOf, releaseOf, serveWebhooks } from '../upstream/modules.ts';

const check = needing(test, 'go', ...TOOLS);

/** Those of the AWS provider's templates that have EKS or a machine pool, and no ClusterClass. */
const TEMPLATES = {
  eks: [],
  'eks-ipv6': [],
  'eks-machinepool': [],
  'eks-managedmachinepool': [],
  'eks-managedmachinepool-gpu': ['ClusterResourceSet', 'ConfigMap'],
  'eks-managedmachinepool-vpccni': [],
  'eks-fargate': ['AWSFargateProfile'],
  machinepool: ['ClusterResourceSet', 'ConfigMap'],
  'flatcar-machinepool': ['ClusterResourceSet', 'ConfigMap'],
};

const VARIABLES = {
  CLUSTER_NAME: 'demo',
  AWS_REGION: 'us-east-1',
  AWS_AVAILABILITY_ZONE: 'us-east-1a',
  AWS_SSH_KEY_NAME: 'ops',
  AWS_S3_BUCKET_NAME: 'cluster-api-provider-aws-demo',
  AWS_NODE_MACHINE_TYPE: 'm6i.large',
  AWS_CONTROL_PLANE_MACHINE_TYPE: 'm6i.large',
  KUBERNETES_VERSION: 'v1.32.0',
  CONTROL_PLANE_MACHINE_COUNT: 3,
  WORKER_MACHINE_COUNT: 2,
};

function filledIn(name) {
  const text = read(releaseOf('aws'), 'templates', `cluster-template-${name}.yaml`);
  const filled = text.replace(
    /(?<!\$)\$\{(\w+)(?::?=([^}]*))?\}/g,
    (whole, key, implied) => VARIABLES[key] ?? implied ?? whole,
  );
  return objectsIn(filled.replaceAll('$${', '${')).map((object) => ({
    ...object,
    metadata: { ...object.metadata, namespace: 'fleet' },
  }));
}

let server, port;

/** As `kubectl get` would give it, by Cluster API's own conversion. */
async function converted(object) {
  if (!/cluster\.x-k8s\.io\/v1beta1$/.test(object.apiVersion)) return object;
  const desiredAPIVersion = object.apiVersion.replace('v1beta1', 'v1beta2');
  const review = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'ConversionReview',
    request: { uid: '1', desiredAPIVersion, objects: [object] },
  };
  const call = request({ host: '127.0.0.1', port, path: '/convert', method: 'POST', ca: server.ca });
  const [answer] = await once(call.end(JSON.stringify(review)), 'response');
  return (await json(answer)).response.convertedObjects[0];
}

for (const [name, others] of Object.entries(TEMPLATES)) {
  check(`the provider's template ${name} imports, and its intent changes no machine`, async () => {
    if (!server) {
      server = await ApiServer.start(crdsOf('core', 'aws'));
      ({ port } = await serveWebhooks(server, 'core'));
      await serveWebhooks(server, 'aws');
    }
    const objects = await Promise.all(filledIn(name).map(converted));
    const { intents, unmanaged } = imported(objects);
    assert.equal([...new Set(unmanaged.map(({ kind }) => kind))].sort(), others);
    const rendered = objectsOf(intents);
    assert.equal(
      planOf(objects, rendered).filter(({ effect }) => effect !== 'in-place'),
      [],
    );
    await server.applyAll(rendered, { dryRun: true });
  });
}

test.after(() => server?.stop());

test.run();
