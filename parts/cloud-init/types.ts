import { BOOLEAN, list, someOf, struct, TEXT, type TypeOf } from '../../lib/shape.ts';

// The bootstrap providers for kubeadm and for EKS have these fields alike, and paste them into like templates.

const bootstrapFileShape = () =>
  struct(
    { path: TEXT },
    {
      owner: TEXT,
      permissions: TEXT,
      encoding: TEXT,
      append: BOOLEAN,
      content: TEXT,
      contentFrom: struct({ secret: struct({ name: TEXT, key: TEXT }, {}) }, {}),
    },
  );
export type BootstrapFile = TypeOf<typeof bootstrapFileShape>;

export const setupFields = () => ({
  files: list(bootstrapFileShape()),
  users: list(struct({ name: TEXT }, { sudo: TEXT, groups: TEXT, shell: TEXT, sshAuthorizedKeys: list(TEXT) })),
  ntp: someOf({ enabled: BOOLEAN, servers: list(TEXT) }),
});
export const setupShape = () => someOf(setupFields());
export type SetupSpec = TypeOf<typeof setupShape>;
