import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { obstacleIn } from '../../parts/kubeadm-bootstrap/shell.ts';
import { folderWith, run } from '../support/project.ts';

/** Each is a list of commands, which the real shell runs with a last one in place of kubeadm. */
const SCRIPTS = [
  ['exit'],
  ['exit 3'],
  ['true', 'true && exit 0'],
  ['false || exit 0'],
  ['if true; then exit; fi'],
  ['case a in a) exit 0;; esac'],
  ['for a in 1; do', '  exit 0', 'done'],
  ['{ true; exit 0; }'],
  ['exec true'],
  ['cat >a <<EOF\ntext\n  EOF\n'],
  ['cat >a <<EOF\ntext\n\tEOF\n'],
  ['echo "unclosed'],
  ["echo it's"],
  ['if true; then', 'true'],
  ['(true'],

  ['true || exit 1', 'true || exit'],
  ['(false || exit 0; echo $(uname -r))'],
  ['(case a in a) exit 0;; esac)'],
  ['(', 'exit 0', ')'],
  ['echo a | while read a; do exit; done'],
  ['usage() { echo a; exit; }'],
  ['usage()\n{\nexit 0\n}'],
  ['cat >a <<\\EOF\nexec true "$@"\nEOF'],
  ["cat <<'END.SH' >a\nit's\nexit\nEND.SH\n"],
  ['cat >a <<-EOF\n\texit\n\tEOF'],
  ['cat >a <<EOF', 'exit', 'EOF'],
  ['echo exit if "exit 0" ${#PATH} $((1<<2)) \\\' # it\'s; exit'],
  ['exec >>a 2>&1', 'exec 1>&3'],
  ['a="$(echo "b c")"; if [ -n "${a}" ]; then for b in $a; do case $b in (b) true;; *) true;; esac; done; fi'],
  ['while false\ndo\n  true\ndone </dev/null'],
];

for (const commands of SCRIPTS) {
  test(`the shell agrees on whether kubeadm runs after ${JSON.stringify(commands)}`, () => {
    const script = ['exec 3>&1', ...commands, 'echo kubeadm ran'].join('\n');
    const { stdout } = run('sh', ['-c', script], { cwd: folderWith() });
    assert.is(obstacleIn(commands) === undefined, stdout.endsWith('kubeadm ran\n'));
  });
}

test('a restart is an obstacle, at its own command, but not a halt on failure or a word that only looks like one', () => {
  for (const command of ['reboot', 'sudo /sbin/reboot', 'systemctl --no-block reboot', 'shutdown -r now', 'init 6'])
    assert.is(obstacleIn(['true\ntrue', `a && ${command}`, 'true']).command, 1);
  assert.is(obstacleIn(['mount -a || poweroff', 'rm /run/reboot', 'reboot-check', 'shutdown -r +30']), undefined);
});

test.run();
