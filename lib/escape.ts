import type { BootstrapFile } from './cluster-api.ts';

// A user's text meets three template engines on its way to a machine. Flux is told to keep off by an
// annotation; these functions get it past the other two.

const JINJA_OPENING = /\{(?=[{%#])/g;
/** Free of quotes and spaces, since Cluster API quotes and folds the text as YAML before Jinja sees it. */
const JINJA_BRACE = '{%raw%}{{%endraw%}';
const GO_BRACES = '{{"{{"}}';

/** Cluster API hands all bootstrap data to cloud-init as one Jinja template. */
export function escapeJinja(text: string): string {
  return text.replace(JINJA_OPENING, JINJA_BRACE);
}

/** The text that would escape to this, or undefined if it holds live Jinja. */
export function unescapeJinja(escaped: string): string | undefined {
  const text = escaped.replaceAll(JINJA_BRACE, '{');
  return escapeJinja(text) === escaped ? text : undefined;
}

/** A HelmChartProxy's values are a Go template. */
export function escapeGoTemplate(text: string): string {
  return text.replaceAll('{{', GO_BRACES);
}

export function unescapeGoTemplate(escaped: string): string {
  return escaped.replaceAll(GO_BRACES, '{{');
}

/**
 * Cluster API pastes content into a YAML `|` block, which keeps text only if it starts with a visible character and
 * ends in exactly one line break. Anything else, and anything that Jinja would read, travels as base64.
 */
export function encodeContent(text: string): Pick<BootstrapFile, 'content' | 'encoding'> {
  if (text === '') return {};
  const survives = /^[!-~][\t\n -~]*$/.test(text) && /[^\n]\n$/.test(text) && !/\{[{%#]/.test(text);
  return survives ? { content: text } : { encoding: 'base64', content: Buffer.from(text).toString('base64') };
}

export function decodeContent({ content = '', encoding }: BootstrapFile): string {
  return encoding === 'base64' ? Buffer.from(content, 'base64').toString() : content;
}
