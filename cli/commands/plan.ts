import { EFFECTS, type Effect } from '../../contract/updates.ts';
import { REGISTRY } from '../../parts/index.ts';
import { plan } from '../../plan/index.ts';
import { asJson, asMarkdown, asText } from '../../plan/report.ts';
import { EXIT, pick, UsageError, type Command } from '../command.ts';
import { readEarlier, readFromGit } from '../earlier.ts';
import { loadFleet } from '../fleet.ts';
import { painter, print, STDOUT, type Colour } from '../terminal.ts';

const COLOURS: Record<Effect, Colour> = {
  refused: 'red',
  ineffective: 'red',
  deletes: 'red',
  rolls: 'yellow',
  unknown: 'yellow',
  creates: 'green',
  'in-place': 'cyan',
};

export const command: Command = {
  usage: 'plan PATH… --against OLD | --base REF',
  example: 'capifold plan clusters/ --base origin/main --fail-on ineffective,deletes',
  options: {
    against: {
      value: 'OLD',
      help: 'earlier manifests: a file, a directory of render --out, or the output of kubectl get -o yaml',
    },
    base: {
      value: 'REF',
      help: "take the old side from Git: the commit's rendered output (at OLD, if given), or else its intents",
    },
    format: { value: 'FORMAT', help: 'text (the default), markdown or json' },
    'fail-on': {
      value: 'EFFECT',
      help: `also fail on these, comma-separated: ${EFFECTS.slice(1).join(', ')}`,
      repeatable: true,
    },
  },
  async run(args) {
    const format = args.choice('format', ['text', 'markdown', 'json']);
    const fatal = ['refused', ...args.all('fail-on').flatMap((list) => list.split(','))].map((effect) =>
      pick('--fail-on', effect, EFFECTS),
    );
    const [against, base, { paths }] = [args.text('against'), args.text('base'), args];
    if (against === undefined && base === undefined) throw new UsageError('give --against OLD or --base REF');
    const bundles = await loadFleet(paths, { errorsOnly: true }, ({ id, objects, provider }) => ({
      id,
      objects,
      provider,
    }));
    const changes = plan(
      bundles,
      base === undefined
        ? readEarlier(against ?? '')
        : readFromGit(
            base,
            paths,
            against,
            bundles.map(({ id }) => id),
          ),
      REGISTRY,
    );
    const paint = painter(STDOUT);
    print(
      format === 'json'
        ? asJson(changes)
        : format === 'markdown'
          ? asMarkdown(changes)
          : asText(changes, (effect, text) => paint(COLOURS[effect], text)),
    );
    return changes.some(({ effect }) => fatal.includes(effect)) ? EXIT.refused : EXIT.fine;
  },
};
