import { posix } from 'node:path';
import type { IApplication } from '@kubernetes-models/argo-cd/argoproj.io/v1alpha1/Application';
import type { IApplicationSet } from '@kubernetes-models/argo-cd/argoproj.io/v1alpha1/ApplicationSet';
import { groupBy, sortedSet } from '../../lib/collections.ts';
import { Refusal } from '../../lib/diagnostics.ts';
import { isInside } from '../../lib/files.ts';
import { deliveryName, policyOf, type Delivery } from './delivery.ts';

interface ArgoOptions {
  namespace: string;
  repoURL: string;
  targetRevision: string;
  project: string;
  asSet: boolean;
}

interface Directory {
  name: string;
  path: string;
  namespace: string;
  /** The profiles that lie outside it. */
  paths: string[];
}

const API_VERSION = 'argoproj.io/v1alpha1';
const WAVE = 'argocd.argoproj.io/sync-wave';
/** Argo CD deletes in the foreground by default, which defeats the order in which Cluster API takes a cluster down. */
const FINALIZERS = ['resources-finalizer.argocd.argoproj.io/background'];
const SYNC_OPTIONS = ['ServerSideApply=true', 'PrunePropagationPolicy=background'];

/** The plugin renders all below a directory, so a cluster in a nested one belongs to the outermost. */
function directoriesOf(deliveries: readonly Delivery[]): Directory[] {
  const folders = new Set(deliveries.map(({ file }) => posix.dirname(file)));
  const intentFiles = new Set(deliveries.map(({ file }) => file));
  const outermost = (folder: string): string => {
    const above = folder === '.' ? undefined : outermost(posix.dirname(folder));
    return above !== undefined && folders.has(above) ? above : folder;
  };
  return [...groupBy(deliveries, ({ file }) => outermost(posix.dirname(file)))].map(([path, own]) => {
    const outside = sortedSet(own.flatMap(({ profileFiles }) => profileFiles)).filter((file) => !isInside(path, file));
    const mixed = outside.find((file) => intentFiles.has(file));
    if (mixed)
      throw new Refusal(
        `${path} needs a profile in ${mixed}, whose cluster it would then render too; move the profile to a file of its own`,
      );
    return { name: deliveryName(path), path, namespace: own[0].namespace, paths: outside.map((file) => `/${file}`) };
  });
}

function specOf(path: string, namespace: string | undefined, { repoURL, targetRevision, project }: ArgoOptions) {
  return {
    project,
    source: { repoURL, targetRevision, path },
    destination: { server: 'https://kubernetes.default.svc', namespace },
    syncPolicy: {
      automated: { prune: true, selfHeal: true },
      syncOptions: namespace ? [...SYNC_OPTIONS, 'CreateNamespace=true'] : SYNC_OPTIONS,
    },
  };
}

function clusterSpec({ path, namespace, paths }: Omit<Directory, 'name'>, options: ArgoOptions) {
  const spec = specOf(path, namespace, options);
  // Named, because an unnamed plugin that does not match falls back to applying the directory as it is.
  const plugin = { name: 'capifold', parameters: paths.length ? [{ name: 'paths', array: paths }] : undefined };
  return { ...spec, source: { ...spec.source, plugin } };
}

function applicationSet(directories: Directory[], options: ArgoOptions): IApplicationSet {
  // A template cannot repeat a list, so every application is given the profiles of all.
  const paths = sortedSet(directories.flatMap((directory) => directory.paths));
  return {
    apiVersion: API_VERSION,
    kind: 'ApplicationSet',
    metadata: { name: 'capifold', namespace: options.namespace, annotations: { [WAVE]: '0' } },
    spec: {
      goTemplate: true,
      goTemplateOptions: ['missingkey=error'],
      generators: [{ list: { elements: directories.map(({ name, path, namespace }) => ({ name, path, namespace })) } }],
      template: {
        metadata: { name: '{{.name}}', finalizers: FINALIZERS },
        spec: clusterSpec({ path: '{{.path}}', namespace: '{{.namespace}}', paths }, options),
      },
    },
  };
}

export function argoObjects(deliveries: readonly Delivery[], options: ArgoOptions): (IApplication | IApplicationSet)[] {
  const application = (name: string, wave: number, spec: IApplication['spec']): IApplication => ({
    apiVersion: API_VERSION,
    kind: 'Application',
    metadata: { name, namespace: options.namespace, annotations: { [WAVE]: String(wave) }, finalizers: FINALIZERS },
    spec,
  });
  const directories = directoriesOf(deliveries);
  const policy = policyOf(deliveries);
  return [
    ...(policy ? [application(policy.name, -1, specOf(policy.path, undefined, options))] : []),
    ...(options.asSet
      ? [applicationSet(directories, options)]
      : directories.map((each) => application(each.name, 0, clusterSpec(each, options)))),
  ];
}
