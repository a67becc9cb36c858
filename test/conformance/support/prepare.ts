import { run } from '../../support/project.ts';
import { buildPrograms, MODULE_NAMES } from '../../upstream/modules.ts';

/** Without Go it builds nothing, and the tests say so. */
export function prepare() {
  if (run('sh', ['-c', 'command -v go']).status !== 0) return;
  for (const name of MODULE_NAMES) buildPrograms(name, 'webhooks');
  buildPrograms('core', 'userdata', 'uptodate');
  buildPrograms('vsphere', 'vcenter', 'manager');
}
