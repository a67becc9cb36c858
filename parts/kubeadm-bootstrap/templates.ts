import type { Report } from '../../intent/rules/rule.ts';
import { GO_TEMPLATE } from '../../intent/rules/values.ts';
import type { NodeFormat } from '../../intent/schema/nodes.ts';
import { readJinja } from '../../lib/jinja/index.ts';
import { tokensOf } from '../../lib/jinja/tokens.ts';
import type { Path } from '../../lib/paths.ts';
import { nearest } from '../../lib/wording.ts';

// Cluster API quotes each text as YAML, and only then does cloud-init hand the whole to Jinja.

/** A text that reaches Jinja as it stands, and where it does. */
export interface Template {
  place: 'file' | 'command' | 'flag';
  text: string;
  cause: Path;
}

/** What cloud-init offers at the top of its instance data. */
const VARIABLES =
  'ds v1 local_hostname instance_id availability_zone region cloud_name cloud_id platform subplatform distro distro_release distro_version kernel_release machine python_version system_platform variant public_ssh_keys features merged_cfg merged_system_cfg sys_info system_info userdata vendordata base64_encoded_keys sensitive_keys'.split(
    ' ',
  );
/** The flags that Go's YAML writer puts into single quotes, and so doubles those within. */
const QUOTED_FLAG = /^[-?:](?: |$)|^[#,[\]{}&*!|>'"%@` ]|:(?: |$)| #| $/;
const LONE_TAG = /^\s*(?:\{%(?!.*%\}.).*[^-+]%\}|\{#(?!.*#\}.).*[^-+]#\})$/;

const meantBy = (name: string, known: string[]) =>
  nearest(name, known) ?? known.find((each) => each.endsWith(`_${name}`));

const ESCAPE = 'where braces are meant as text, put them between {% raw %} and {% endraw %}';

/** cloud-init has Jinja drop the line break after a tag, but not the indentation that Cluster API gave the next line. */
function checkLayout({ text, cause }: Template, report: Report): void {
  const lines = text.split('\n').map((line) => (LONE_TAG.test(line) ? 'tag' : line.trim() && 'text'));
  const problem = 'would break the YAML that Cluster API pastes the Jinja template into';
  if (/^\s*\{[{%#]-/.test(text)) report(cause, `the first tag ${problem}`, 'remove its opening minus');
  else if (/(?:[^+][%#]\}|-[%#}]\}\s*)$/.test(text))
    report(cause, `the last tag ${problem}`, 'remove any closing minus from it, and end the text with a line break');
  else if (lines[0] === 'tag' && lines.some((line, index) => line === 'text' && lines[index - 1] !== 'tag'))
    report(cause, `the tag on the first line ${problem}`, `close it with -${text.trimStart()[1]}}`);
}

export function checkSyntax(templates: readonly Template[], report: Report): void {
  const at = (piece: number) => templates[piece]?.cause ?? [];
  const { fault } = readJinja(templates.map(({ text }) => text));
  if (fault) return report(at(fault.piece), `Jinja refuses the template: ${fault.message}`, `correct it; ${ESCAPE}`);

  const quoted = readJinja(templates.map(({ place, text }) => (place === 'command' ? JSON.stringify(text) : text)));
  if (quoted.fault) {
    report(
      at(quoted.fault.piece),
      'Cluster API escapes the double quotes and line breaks of a command, which Jinja then refuses within a tag',
      'write each tag on one line, with single quotes',
    );
  }
  for (const template of templates) {
    const { place, text, cause } = template;
    if (place === 'file') checkLayout(template, report);
    if (place === 'flag' && QUOTED_FLAG.test(text) && tokensOf(text).some((token) => /^'[^']/.test(token.text)))
      report(cause, 'Cluster API doubles the single quotes of this flag, which breaks its Jinja', 'use double quotes');
  }
}

/** The first step below `ds` and `v1`. Only near misses count, since each cloud has names of its own. */
function checkMembers({ text, cause }: Template, report: Report): void {
  const words = tokensOf(text).map((token) => token.text);
  words.forEach((word, index) => {
    const [dot, member = ''] = words.slice(index + 1, index + 3);
    const known = word === 'ds' ? ['meta_data'] : word === 'v1' ? VARIABLES : [];
    const meant = dot === '.' && !known.includes(member) && meantBy(member, known);
    if (meant) report(cause, `cloud-init gives Jinja no ${word}.${member}`, `did you mean ${word}.${meant}?`);
  });
}

/** Cluster API indents the lines of a file before Jinja adds any. */
export function checkLines(templates: readonly Template[], report: Report): void {
  for (const { place, text, cause } of templates) {
    const prints = place === 'file' ? text.match(/\{\{.*?\}\}/g) : null;
    if (prints?.some((tag) => /(?:join *\(|~) *["'][^"']*\\n|tojson *\( *[\di]/.test(tag) && !/\| *indent\b/.test(tag)))
      report(cause, 'the template prints several lines, and all but the first would fall out of the file');
  }
}

export function checkVariables(templates: readonly Template[], report: Report): void {
  const { variables, fault } = readJinja(templates.map(({ text }) => text));
  if (!fault) for (const template of templates) checkMembers(template, report);
  const isGuarded = templates.map(({ text }) => /\|\s*d(?:efault)?\s*\(|defined\b/.test(text));
  for (const { text: name, piece } of variables) {
    const { cause = [] } = templates[piece] ?? {};
    if (VARIABLES.includes(name) || isGuarded[piece]) continue;
    const meant = meantBy(name, VARIABLES);
    report(
      cause,
      `the template reads ${name}, which cloud-init does not give to Jinja`,
      meant && `did you mean ${meant}?`,
    );
  }
}

/** Other programs have templates too, so in a file or command only the names of cloud-init and Cluster API count. */
const MEANT_FOR_BOOT = /\{\{-?\s*(?:(?:ds|v1)\s*[.[]|(?:local_hostname|instance_id|availability_zone|cloud_name)\b)/;

export function checkPlainText({ place, text, cause }: Template, format: NodeFormat, report: Report): void {
  // cloud-init expands a query, and a file with this header if it is handed it later.
  if (!text.includes('{{') || /^## *template: *jinja|\bcloud-init +query\b/.test(text)) return;
  if (GO_TEMPLATE.test(text))
    report(cause, `the ${place} holds a Go template, which nothing expands here`, 'write the value itself');
  else if (place === 'flag' ? /\{\{.*\}\}/.test(text) : MEANT_FOR_BOOT.test(text)) {
    if (format === 'ignition')
      return report(cause, `the ${place} holds Jinja, which Ignition does not fill in`, 'have a command fill it in');
    const fix = place === 'file' ? 'write template in place of content' : 'write {template: "…"} around it';
    report(cause, `the ${place} holds Jinja, but is not marked as a template, so it arrives with its braces`, fix);
  }
}
