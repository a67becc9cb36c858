export const NEWEST_EDITION = 2;

/**
 * Each correction that could disturb a cluster which works, with the edition that brings it. docs/upgrading.md says
 * what each one costs. An edition is frozen once released.
 */
const CORRECTIONS = {
  /** Two spellings of one meaning give the same objects. */
  oneSpelling: 2,
  /** The proxy is bypassed for the nodes' range even where that is the provider's default. */
  nodeBypass: 2,
  /** A network stays out of the zone objects that workers use, wherever the intent names it. */
  plainZones: 2,
  /** A node's address is that of its first network. */
  nodeAddress: 2,
  /** Services get their load balancers from the provider that the API's has. */
  serviceBalancers: 2,
  /** A chart's own Secret has another name than one that a resource set delivers. */
  separateSecrets: 2,
  /** A volume is made where its pod runs, and is encrypted where the cloud can. */
  storageClasses: 2,
  /** A service's default pool has objects of its own, through which it can change. */
  managedDefaultPool: 2,
};

export type Correction = keyof typeof CORRECTIONS;

export function brings(edition: number | undefined, correction: Correction): boolean {
  return (edition ?? 1) >= CORRECTIONS[correction];
}

/** The end of a fix, for a warning that only an older edition gets. */
export const NEXT_EDITION = 'set edition: 2, and see what capifold plan says it costs';
