const MIB = 1024 * 1024;

/** Each is far above any real intent, and low enough that the refusal fits a 512 MiB heap. */
export const LIMITS = {
  fileBytes: 16 * MIB,
  documentTokens: 1_200_000,
  fileTokens: 6_000_000,
  depth: 100,
  aliasedValues: 2_000_000,
  aliasedCharacters: 64 * MIB,
  /** Rendered manifests, CRDs and a host's ResourceList. */
  manifestBytes: 256 * MIB,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
