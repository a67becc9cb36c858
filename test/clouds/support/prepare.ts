import { join } from 'node:path';
import { read, ROOT } from '../../support/project.ts';
import { cached, step } from '../../upstream/cache.ts';
import { buildManagement } from '../../upstream/management.ts';
import { buildPrograms } from '../../upstream/modules.ts';

export const SUPPORT = join(ROOT, 'test/clouds/support');

const environment = (name) =>
  cached(`python/${name}`, read(SUPPORT, `${name}.txt`), (folder) => {
    step('python3', ['-m', 'venv', folder]);
    step(join(folder, 'bin/pip'), ['install', '--quiet', '--no-deps', '--requirement', join(SUPPORT, `${name}.txt`)]);
  });

export const MOTO = environment('moto');
export const OPENSTACK = environment('openstack');

/** The OpenStack provider watches this controller's images, so it needs their CRD. */
export const ORC = 'github.com/k-orc/openstack-resource-controller/v2';

export function prepare() {
  MOTO.build();
  OPENSTACK.build();
  buildManagement();
  for (const provider of ['aws', 'openstack']) buildPrograms(provider, 'manager');
}
