import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, output, read, ROOT } from '../../support/project.ts';
import { cached, step } from '../../upstream/cache.ts';
import { buildManagement } from '../../upstream/management.ts';
import { buildPrograms, downloadModules } from '../../upstream/modules.ts';

const SUPPORT = join(ROOT, 'test/boot/support');

export const VERSION = output('kubeadm', ['version', '-o', 'short']).trim();

/** kubeadm passes flags that conda-forge's etcd is too old for. */
export const ETCD = cached('etcd', filesIn(join(SUPPORT, 'etcd')), (folder) => {
  const build = ['go', 'build', '-ldflags=-s -w', '-o', join(folder, 'etcd'), 'go.etcd.io/etcd/server/v3'];
  step('env', ['CGO_ENABLED=0', ...build], join(SUPPORT, 'etcd'));
});

export const IMAGE = cached(
  'image',
  [VERSION, read(SUPPORT, 'image.sh'), filesIn(join(SUPPORT, 'guest')), filesIn(join(SUPPORT, 'etcd'))],
  (folder) => {
    copyFileSync(join(ETCD.folder, 'etcd'), join(folder, 'etcd'));
    step(join(SUPPORT, 'image.sh'), [], folder);
  },
);

export function prepare() {
  ETCD.build();
  IMAGE.build();
  buildManagement();
  buildPrograms('core', 'userdata');
  downloadModules('openstack');
}
