import { someText } from '../../lib/json.ts';
import { annotation, MARK, type KubeObject, type Labels } from '../../lib/kube.ts';
import type { KindFacts } from '../../providers/provider.ts';

export const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

/** Uninstalling one of these takes the cluster down. */
const VITAL_ADDONS = ['cilium', 'calico', 'cloudController'];

export function gitopsAnnotations(object: KubeObject, facts: KindFacts): Labels {
  const isVital = VITAL_ADDONS.includes(annotation(object, MARK.addon) ?? '');
  const prune = isVital ? 'never' : facts.prune;
  const annotations: Labels = {};
  const options = [
    ...(prune === 'never' ? ['Prune=false', 'Delete=false'] : prune ? ['Prune=confirm', 'Delete=confirm'] : []),
    ...(facts.serverSideApply ? ['ServerSideApply=true'] : []),
  ];
  if (options.length > 0) annotations['argocd.argoproj.io/sync-options'] = options.join();
  if (prune) annotations[FLUX_PRUNE] = 'disabled';
  // Left behind by a successor, it would keep the application out of sync for ever.
  if (isVital || (prune && facts.hashed)) annotations['argocd.argoproj.io/compare-options'] = 'IgnoreExtraneous';
  if (facts.holdsUserText || someText(object, (text) => text.includes('$')))
    annotations['kustomize.toolkit.fluxcd.io/substitute'] = 'disabled';
  return annotations;
}
