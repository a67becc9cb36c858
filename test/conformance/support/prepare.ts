import { run } from '../../support/project.ts';
import { buildModules, MODULE_NAMES } from '../../upstream/modules.ts';

/** Without Go it builds nothing, and the tests say so. */
export function prepare() {
  if (run('sh', ['-c', 'command -v go']).status === 0) buildModules(...MODULE_NAMES);
}
