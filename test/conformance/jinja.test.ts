import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { readJinja } from '../../lib/jinja/index.ts';
import { findingsOf, intentOf, objectsOf } from '../support/intents.ts';
import { needing } from '../support/project.ts';
import { askJinja, bootstrapData, onMachines, PYTHON } from '../upstream/user-data.ts';

const check = needing(test, 'go', PYTHON);

const SOUND = [
  '{{ ds . meta_data [ "a" ] | default ( \'b\' , true ) | upper }}',
  '{{ a ~ b if c is not defined else - 1.5 ** 2 // ( d , e ) [ 0 ] }}',
  '{{- [ 1 , 2 ] [ : 1 ] + x.split ( sep = "." ) [ 1 : : 2 ] -}}',
  "{{ { 'a' : { 'b' : 1 } } . items ( ) | list }} }} %} {# {{ #}",
  '{% if a in b and not c %} x {% elif a not in b or c >= 2 %} y {% else %} z {% endif %}',
  '{% for k , v in m.items ( ) if v is divisibleby 3 %} {{ k }} {% else %} none {% endfor %}',
  '{% set a = 1 %} {% set b %} text {% endset %} {% do l.append ( a ) %}',
  '{% raw %} ${#a[@]} {{ .Go }} {% endraw %} {%- if a -%} {%+ endif %}',
];
const WORDS = [
  ...new Set(SOUND.flatMap((text) => text.split(' '))),
  ...'$ ! && ? ; @ \' " {# #} 01 1_ .Name'.split(' '),
];

/** A sound template in which a word or two are dropped, added or replaced. */
const damaged = fc
  .tuple(
    fc.constantFrom(...SOUND),
    fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.array(fc.constantFrom(...WORDS), { maxLength: 1 })), {
      minLength: 1,
      maxLength: 2,
    }),
  )
  .map(([text, edits]) => {
    const words = text.split(' ');
    for (const [at, dropped, added] of edits) words.splice(at % words.length, dropped, ...added);
    return words.join(' ');
  });

/** Jinja's compiler lets an unknown filter or test within a condition pass, until a machine takes that branch. */
const READS = `
def answer(text):
    jinja.from_string(text)
    tree = jinja.parse(text)
    for node in tree.find_all(jinja2.nodes.Filter): jinja.filters[node.name]
    for node in tree.find_all(jinja2.nodes.Test): jinja.tests[node.name]
    return {}
`;

check('capifold refuses no template that Jinja2 reads, and misses hardly any that it refuses', () => {
  const texts = [...new Set([...SOUND, ...fc.sample(damaged, { seed: 15, numRuns: 6000, unbiased: true })])];
  const verdicts = askJinja(READS, texts).map(({ error }, index) => ({
    text: texts[index],
    error,
    fault: readJinja([texts[index]]).fault,
  }));
  const [sound, broken] = [verdicts.filter(({ error }) => !error), verdicts.filter(({ error }) => error)];
  const missed = broken.filter(({ fault }) => !fault);
  console.log(
    `Jinja2 read ${sound.length} templates and refused ${broken.length}, of which capifold missed ${missed.length}`,
  );
  assert.equal(
    sound.filter(({ fault }) => fault).map(({ text }) => text),
    [],
  );
  assert.ok(sound.length > 500 && missed.length < broken.length / 100, JSON.stringify(missed.slice(0, 9)));
});

check('capifold knows every filter and test of Jinja2', () => {
  const [names] = askJinja(
    'def answer(_): return [f"| {x}" for x in jinja.filters] + [f"is {x}" for x in jinja.tests]',
    [0],
  );
  assert.ok(names.length > 80);
  assert.equal(
    names.filter((name) => /\w$/.test(name) && readJinja([`{{ a ${name} }}`]).fault),
    [],
  );
});

const [IF, END] = ['{% if instance_id %}', '{% endif %}'];

/** By place: templates that Jinja reads by themselves, but not all once Cluster API has quoted and indented them. */
const PLACED = {
  file: [
    '{{ ds["meta_data"]["local_hostname"] }} {{ ds[\'meta_data\'].local_hostname }}\n',
    '{{ local_hostname }}',
    '{{- local_hostname }}\n',
    '{{ local_hostname -}}\n',
    `a${IF}b${END}`,
    `a${IF}b${END}\n`,
    `${IF}\na\nb\n${END}\n`,
    `{% if instance_id -%}\na\nb\n${END}\n`,
    `a\n${IF}\nb\n${END}\nc\n`,
    '{# a note #}\na\nb\n',
    '{% raw %}${#a[@]}{% endraw %}\n',
  ],
  command: [
    "echo {{ ds['meta_data'].local_hostname }}",
    'echo {{ ds["meta_data"].local_hostname }}',
    'echo "{{ local_hostname }}"',
    'echo {{ local_hostname\n| upper }}',
    `${IF}echo a${END}`,
  ],
  flag: [
    '{{ ds["meta_data"].local_hostname }}',
    "{{ ds['meta_data'].local_hostname }}",
    "a-{{ ds['meta_data'].local_hostname }}",
    "{{ local_hostname | default('') }}",
  ],
};

const NODES = {
  file: (template) => ({ files: { '/a': { template }, '/b': { content: 'b\n' } } }),
  command: (template) => ({ commands: { before: [{ template }] } }),
  flag: (template) => ({ kubeletArgs: { 'cert-dir': { template } } }),
};

const ARRIVED = {
  file: ({ files }) => files['/b'] === 'b\n' && files['/a'],
  command: ({ commands }) => commands[0],
  flag: ({ files }) =>
    parse(files['/run/kubeadm/kubeadm-join-config.yaml']).nodeRegistration.kubeletExtraArgs.find(
      ({ name }) => name === 'cert-dir',
    ).value,
};

for (const [place, templates] of Object.entries(PLACED)) {
  check(
    `a template in a ${place} is refused exactly when its words do not arrive through Cluster API's user data`,
    () => {
      const intents = templates.map((template) => intentOf('aws-edge', { pools: null, nodes: NODES[place](template) }));
      const waived = intents.map(({ spec, ...rest }) =>
        objectsOf({ ...rest, spec: { ...spec, waive: { 'template-syntax': 'To see.' } } }),
      );
      const machines = onMachines(bootstrapData(...waived).map(({ userData }) => userData));
      const meant = askJinja('def answer(text): return expand(text)', templates);
      const words = (text) => text && text.trim().split(/\s+/).join(' ');
      const fails = machines.map(
        (machine, index) => 'error' in machine || words(ARRIVED[place](machine)) !== words(meant[index]),
      );
      assert.equal(
        templates.filter((_, index) => findingsOf(intents[index]).some(({ rule }) => rule === 'template-syntax')),
        templates.filter((_, index) => fails[index]),
      );
      assert.ok(fails.includes(true) && fails.includes(false));
    },
  );
}

test.run();
