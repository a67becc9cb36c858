import { BOOLEAN, list, someOf, struct, TEXT, type TypeOf } from '../../lib/shape.ts';
import { networkHolderFields } from '../aws/types.ts';

// The fields of an AWSManagedControlPlane that capifold writes or reads.

const accessEntryShape = () =>
  struct(
    { principalARN: TEXT },
    {
      type: TEXT,
      username: TEXT,
      kubernetesGroups: list(TEXT),
      accessPolicies: list(
        struct({ policyARN: TEXT, accessScope: someOf({ type: TEXT, namespaces: list(TEXT) }) }, {}),
      ),
    },
  );
export type AccessEntry = TypeOf<typeof accessEntryShape>;

const mappingShape = () => struct({ username: TEXT, groups: list(TEXT) }, { rolearn: TEXT, userarn: TEXT });

export const controlPlaneSpecShape = () =>
  someOf({
    ...networkHolderFields(),
    eksClusterName: TEXT,
    version: TEXT,
    roleName: TEXT,
    roleAdditionalPolicies: list(TEXT),
    secondaryCidrBlock: TEXT,
    restrictPrivateSubnets: BOOLEAN,
    endpointAccess: someOf({ public: BOOLEAN, private: BOOLEAN, publicCIDRs: list(TEXT) }),
    accessConfig: someOf({ authenticationMode: TEXT, bootstrapClusterCreatorAdminPermissions: BOOLEAN }),
    accessEntries: list(accessEntryShape()),
    iamAuthenticatorConfig: someOf({ mapRoles: list(mappingShape()), mapUsers: list(mappingShape()) }),
    associateOIDCProvider: BOOLEAN,
    oidcIdentityProviderConfig: struct(
      { identityProviderConfigName: TEXT, issuerUrl: TEXT, clientId: TEXT },
      { usernameClaim: TEXT, usernamePrefix: TEXT, groupsClaim: TEXT, groupsPrefix: TEXT },
    ),
    encryptionConfig: someOf({ provider: TEXT, resources: list(TEXT) }),
    logging: someOf({
      apiServer: BOOLEAN,
      audit: BOOLEAN,
      authenticator: BOOLEAN,
      controllerManager: BOOLEAN,
      scheduler: BOOLEAN,
    }),
    vpcCni: someOf({ disable: BOOLEAN }),
    kubeProxy: someOf({ disable: BOOLEAN }),
    addons: list(
      struct(
        { name: TEXT, version: TEXT },
        { configuration: TEXT, conflictResolution: TEXT, serviceAccountRoleARN: TEXT },
      ),
    ),
  });
export type ControlPlaneSpec = TypeOf<typeof controlPlaneSpecShape>;
