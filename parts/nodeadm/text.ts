// The provider pastes nodeadm's flags and commands into a MIME message as they stand.

const WRAPPED = /^eval "\$\(echo (?<encoded>[\w+/=]+) \| base64 -d\)"$/;

/** The script's part is declared as ASCII, and a line that starts with the boundary would end it. */
export function encodeCommand(command: string): string {
  const survives = /^[\t\n -~]*$/.test(command) && !/^--\/\//m.test(command) && !WRAPPED.test(command);
  return survives ? command : `eval "$(echo ${Buffer.from(command).toString('base64')} | base64 -d)"`;
}

export function decodeCommand(line: string): string {
  const command = Buffer.from(WRAPPED.exec(line)?.groups?.encoded ?? '', 'base64').toString();
  return encodeCommand(command) === line ? command : line;
}

/** A flag lands between YAML's double quotes. */
export function encodeFlag([name, value]: [string, string]): string {
  const escape = (char: string) =>
    char === '"' || char === '\\' ? `\\${char}` : `\\U${char.codePointAt(0)?.toString(16).padStart(8, '0')}`;
  return `--${name}=${value.replace(/["\\]|[^ -~]/gu, escape)}`;
}

export function decodeFlag(flag: string): [string, string] {
  const [, name = '', value = ''] = /^-*([^=]*)=?(.*)$/s.exec(flag) ?? [];
  const unescape = (_: string, char?: string, code = '') => char ?? String.fromCodePoint(parseInt(code, 16));
  return [name, value.replace(/\\(["\\])|\\U(000[\da-f]{5})/g, unescape)];
}
