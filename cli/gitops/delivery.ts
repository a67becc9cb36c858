import { DNS_SUBDOMAIN, fitName, LONGEST_NAME } from '../../lib/names.ts';

/** What a GitOps tool must know of one cluster. Paths count from the top of the repository. */
export interface Delivery {
  id: string;
  namespace: string;
  file: string;
  profileFiles: string[];
  policy?: { name: string; path: string };
}

/** Dots for slashes, so that `a-b/c` and `a/b-c` stay apart. Both tools put the name into a label. */
export function deliveryName(path: string): string {
  return fitName(path === '.' ? 'fleet' : path.replaceAll('/', '.'), LONGEST_NAME, DNS_SUBDOMAIN);
}

export function policyOf(deliveries: readonly Delivery[]): Delivery['policy'] {
  return deliveries.find(({ policy }) => policy)?.policy;
}
