import type { Rule } from '../../intent/rules/rule.ts';
import { sortedSet } from '../../lib/collections.ts';
import { LONGEST_NAME, textHash } from '../../lib/names.ts';
import { nonEmpty } from '../../lib/sparse.ts';
import { DEFAULT_PROFILES, type Aws, type AwsCluster } from './schema.ts';
import type { ClusterSpec, MachineSpec } from './types.ts';

// Ignition cannot read Secrets Manager, and user data is not secret. So the provider hands it over in a bucket.

/** The policy of clusterawsadm covers only buckets whose names start like this. */
export const BUCKET_PREFIX = 'cluster-api-provider-aws-';

/** Cluster API writes this version, and Ignition merges no other into the stub that fetches it. */
export const FROM_BUCKET: MachineSpec['ignition'] = { version: '2.3', storageType: 'ClusterObjectStore' };

export function defaultBucketName(namespace: string, name: string, region: string): string {
  const suffix = `-${textHash(`${namespace}/${name}/${region}`)}`;
  return `${BUCKET_PREFIX}${name}`.slice(0, LONGEST_NAME - suffix.length) + suffix;
}

export function bucketSpec(cluster: AwsCluster): ClusterSpec['s3Bucket'] {
  const { bucket, region } = cluster.settings;
  if (bucket === undefined && cluster.groups.every(({ format }) => format !== 'ignition')) return undefined;
  const ofControlPlane = cluster.controlPlane.spec.instanceProfile ?? DEFAULT_PROFILES.controlPlane;
  const ofPools = cluster.pools.flatMap(({ format, spec }) =>
    format === 'ignition' ? (spec.instanceProfile ?? DEFAULT_PROFILES.pool) : [],
  );
  return {
    name: bucket ?? defaultBucketName(cluster.namespace, cluster.name, region),
    controlPlaneIAMInstanceProfile: ofControlPlane,
    // The webhook wants one, and S3 a role that exists.
    nodesIAMInstanceProfiles: nonEmpty(sortedSet(ofPools)) ?? [ofControlPlane],
  };
}

export const BUCKET_TAKEN: Rule<Aws> = {
  id: 'aws-bucket-taken',
  why: "Each cluster overwrites its bucket's policy with its own, and deletes the bucket with itself.",
  fix: 'give each cluster a bucket of its own',
  claims: ({ settings: { bucket } }) =>
    bucket ? [{ key: bucket, what: `the bucket ${bucket}`, field: 'aws.bucket' }] : [],
};
