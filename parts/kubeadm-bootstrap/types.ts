import type { Taint } from '../../lib/cluster-api.ts';

// The fields of the kubeadm providers' v1beta2 that capifold writes or reads.

export type Argument = { name: string; value: string };

export type BootstrapFile = {
  path: string;
  owner?: string;
  permissions?: string;
  encoding?: string;
  append?: boolean;
  content?: string;
  contentFrom?: { secret: { name: string; key: string } };
};

export type Component = {
  extraArgs?: Argument[];
  extraVolumes?: { name: string; hostPath: string; mountPath: string; readOnly?: boolean; pathType?: string }[];
};

export type NodeRegistration = { name?: string; kubeletExtraArgs?: Argument[]; taints?: Taint[] };

export type KubeadmConfigSpec = {
  clusterConfiguration?: {
    apiServer?: Component & { certSANs?: string[] };
    controllerManager?: Component;
    scheduler?: Component;
    etcd?: { local?: Component };
  };
  initConfiguration?: { localAPIEndpoint?: { bindPort: number }; nodeRegistration?: NodeRegistration };
  joinConfiguration?: {
    controlPlane?: { localAPIEndpoint?: { bindPort: number } };
    nodeRegistration?: NodeRegistration;
  };
  files?: BootstrapFile[];
  preKubeadmCommands?: string[];
  postKubeadmCommands?: string[];
  users?: { name: string; sudo?: string; sshAuthorizedKeys?: string[] }[];
};
