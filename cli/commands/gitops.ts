import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { readDocuments } from '../../functions/resolve/read.ts';
import { Diagnostics, Refusal } from '../../lib/diagnostics.ts';
import { isInside, STDIN } from '../../lib/files.ts';
import type { Json } from '../../lib/json.ts';
import { toYamlStream } from '../../lib/yaml/emit.ts';
import { textAt } from '../../lib/yaml/tree.ts';
import { EXIT, pick, UsageError, type Arguments, type Command } from '../command.ts';
import { loadFleet } from '../fleet.ts';
import { argoObjects } from '../gitops/argocd.ts';
import type { Delivery } from '../gitops/delivery.ts';
import { fluxObjects } from '../gitops/flux.ts';
import { repositoryOf } from '../repository.ts';
import { print, tell } from '../terminal.ts';

const ONLY_FOR = { argocd: ['repo', 'revision', 'project', 'application-set'], flux: ['source', 'rendered'] };
const DEFAULT_POLICY = 'zone-ports/v1';

/** Outside Git, paths count from the working directory, or else from the first path itself. */
function rootOf(path: string): string {
  return (
    repositoryOf(path) ??
    (isInside(resolve(), resolve(path)) ? resolve() : resolve(statSync(path).isDirectory() ? path : dirname(path)))
  );
}

async function deliveriesOf(paths: string[], policyPath: string): Promise<Delivery[]> {
  if (paths.includes(STDIN)) throw new UsageError('gitops needs paths in a repository, not standard input');
  const fleet = await loadFleet(paths, { errorsOnly: true }, ({ id, cluster, provider, objects, locate }) => ({
    id,
    cluster,
    file: locate([]).file,
    policy: provider.roles.infrastructure.policy?.(objects),
  }));
  const root = rootOf(paths[0] ?? '.');
  const inRepository = (path: string) => {
    if (!isInside(root, resolve(path))) throw new Refusal(`${path} is outside the repository`);
    return relative(root, path).replaceAll(sep, '/') || '.';
  };
  const profiles = readDocuments(paths, new Diagnostics()).filter(({ kind }) => kind === 'Profile');
  const profileFiles = new Map(profiles.map(({ node }) => [textAt(node, 'metadata', 'name'), node.origin.file]));
  const policy = fleet.find((each) => each.policy)?.policy;
  if (policy && !existsSync(join(root, policyPath))) {
    tell(
      `note: ${policyPath} is not in the repository yet. Copy it there: cp -R "$(npm root -g)/capifold/kustomize/${policy}" .\n`,
    );
  }
  return fleet.map(({ id, cluster, file, policy: own }) => ({
    id,
    namespace: cluster.namespace,
    file: inRepository(file),
    profileFiles: (cluster.spec.profiles ?? []).map((name) => inRepository(profileFiles.get(name) ?? file)),
    policy: own ? { name: own, path: policyPath } : undefined,
  }));
}

function objectsFor(tool: keyof typeof ONLY_FOR, deliveries: Delivery[], args: Arguments): unknown[] {
  if (tool === 'flux')
    return fluxObjects(deliveries, {
      namespace: args.text('namespace') ?? 'flux-system',
      source: args.text('source') ?? 'flux-system',
      rendered: args.text('rendered') ?? 'rendered',
    });
  return argoObjects(deliveries, {
    namespace: args.text('namespace') ?? 'argocd',
    repoURL: args.text('repo') ?? '',
    targetRevision: args.text('revision') ?? 'HEAD',
    project: args.text('project') ?? 'default',
    asSet: args.has('application-set'),
  });
}

export const command: Command = {
  usage: 'gitops argocd --repo URL PATH… | gitops flux PATH…',
  example: 'capifold gitops argocd --repo https://git.example.com/fleet.git clusters/ profiles/',
  options: {
    repo: { value: 'URL', help: 'argocd: the Git repository' },
    revision: { value: 'REF', help: 'argocd: the branch or tag to follow (HEAD)' },
    project: { value: 'NAME', help: 'argocd: the AppProject (default)' },
    'application-set': { help: 'argocd: print one ApplicationSet in place of the Applications' },
    source: { value: 'NAME', help: 'flux: the GitRepository (flux-system)' },
    rendered: { value: 'DIR', help: 'flux: the directory of render --out, from the top of the repository (rendered)' },
    namespace: { value: 'NAME', help: 'the namespace of the printed objects (argocd, or flux-system)' },
    policy: {
      value: 'DIR',
      help: `the copy of the zone-ports policy, from the top of the repository (${DEFAULT_POLICY})`,
    },
  },
  async run(args) {
    const [word, ...paths] = args.words;
    const tool = pick('the tool', word, ['argocd', 'flux']);
    const stray = ONLY_FOR[tool === 'flux' ? 'argocd' : 'flux'].find((option) => args.has(option));
    if (stray) throw new UsageError(`--${stray} is not for ${tool}`);
    if (tool === 'argocd' && !args.has('repo')) throw new UsageError('gitops argocd needs --repo URL');
    if (/^https?:\/\/[^/]*@/.test(args.text('repo') ?? ''))
      throw new Refusal("--repo holds a user or password; keep those in Argo CD's repository Secret");
    const deliveries = await deliveriesOf(paths.length ? paths : ['.'], args.text('policy') ?? DEFAULT_POLICY);
    print(toYamlStream(objectsFor(tool, deliveries, args) as Json[]));
    return EXIT.fine;
  },
};
