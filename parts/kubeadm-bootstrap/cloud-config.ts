import { SECRET_FILE_MODE } from '../../intent/defaults.ts';
import type { Group } from '../../intent/group.ts';
import type { Setting } from '../../intent/node-settings.ts';
import { setupOf, type Fact, type Flag, type NodeFile, type Text } from '../../intent/node-setup.ts';
import { memoized, sum } from '../../lib/collections.ts';
import type { Argument, BootstrapFile } from './types.ts';

// A node setup as cloud-init takes it. Cluster API hands over all bootstrap data as one Jinja template.

const JINJA_OPENING = /\{(?=[{%#])/g;
/** Free of quotes and spaces, since Cluster API quotes and folds the text as YAML before Jinja sees it. */
const JINJA_BRACE = '{%raw%}{{%endraw%}';
const FACTS: Record<Fact, string> = {
  hostname: '{{ local_hostname }}',
  privateDnsName: '{{ ds.meta_data.local_hostname }}',
  instanceId: '{{ instance_id }}',
};

function escapeJinja(text: string): string {
  return text.replace(JINJA_OPENING, JINJA_BRACE);
}

/** The text that would escape to this, or undefined if it holds live Jinja. */
export function unescapeJinja(escaped: string): string | undefined {
  const text = escaped.replaceAll(JINJA_BRACE, '{');
  return escapeJinja(text) === escaped ? text : undefined;
}

/**
 * Cluster API pastes content into a YAML `|` block, which keeps text only if it starts with a visible character and
 * ends in exactly one line break. Anything else, and anything that Jinja would read, travels as base64.
 */
function encodeContent(text: string): Pick<BootstrapFile, 'content' | 'encoding'> {
  if (text === '') return {};
  const survives = /^[!-~][\t\n -~]*$/.test(text) && /[^\n]\n$/.test(text) && !/\{[{%#]/.test(text);
  return survives ? { content: text } : { encoding: 'base64', content: Buffer.from(text).toString('base64') };
}

export function decodeContent({ content = '', encoding }: BootstrapFile): string {
  return encoding === 'base64' ? Buffer.from(content, 'base64').toString() : content;
}

function encodeText(text: Text): string {
  if (typeof text === 'string') return escapeJinja(text);
  if ('template' in text) return text.template;
  return text.pieces.map((piece) => (typeof piece === 'string' ? escapeJinja(piece) : FACTS[piece.fact])).join('');
}

function encodeFile(file: NodeFile): BootstrapFile {
  const { path, content, template, secret, key = '', encoding, mode, owner, append } = file;
  const permissions = (mode ?? (secret && SECRET_FILE_MODE))?.padStart(4, '0');
  const body = secret
    ? { encoding, contentFrom: { secret: { name: secret, key } } }
    : template
      ? { content: template }
      : encodeContent(content ?? '');
  return { path, owner, permissions, append: append || undefined, ...body };
}

const each = <T, U>(settings: Setting<T>[], encode: (value: T) => U): Setting<U>[] =>
  settings.map(({ value, cause }) => ({ value: encode(value), cause }));

export function encodeFlags(flags: Setting<Flag>[]): Setting<Argument>[] {
  return each(flags, ({ name, value }) => ({ name, value: encodeText(value) }));
}

/** A group's setup, escaped. Rules check it before it becomes objects. */
export const cloudConfigOf = memoized((group: Group) => {
  const { nodeName, files, before, after, kubeletArgs, users } = setupOf(group);
  return {
    nodeName: encodeText(nodeName),
    files: each(files, encodeFile),
    before: each(before, encodeText),
    after: each(after, encodeText),
    kubeletArgs: encodeFlags(kubeletArgs),
    users,
  };
});

export function flagBytes(flags: Setting<Argument>[]): number {
  return sum(flags.map(({ value: { name, value } }) => 40 + Buffer.byteLength(name + value)));
}

/** What Cluster API adds to every machine, mostly the kubeadm configuration. */
const UPSTREAM_BYTES = 2000;

/** Files from Secrets add to it unseen. */
export function bootstrapBytes(group: Group): number {
  const { files, before, after, kubeletArgs, users } = cloudConfigOf(group);
  return sum([
    UPSTREAM_BYTES,
    flagBytes(kubeletArgs),
    ...files.map(
      ({ value: { path, content = '' } }) =>
        60 + path.length + Buffer.byteLength(content) + 6 * content.split('\n').length,
    ),
    ...[...before, ...after].map(({ value }) => 5 + Buffer.byteLength(JSON.stringify(value))),
    ...users.flatMap(({ value }) => value.sshKeys.map((key) => 10 + key.length)),
  ]);
}
