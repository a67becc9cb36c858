const SECRET_NAME =
  '(?:password|client[-_]?secret|secret[-_]?access[-_]?key|application[-_]credential[-_]secret|client-key-data)';
const SECRET_KEY = new RegExp(`${SECRET_NAME}$`, 'i');
/** A value that starts with `$`, `{`, `<`, `/` or a backtick is taken to be fetched from elsewhere. */
const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME})["']?[ \\t]*[:=][ \\t]*["']?(?!true|false|null|yes|no\\b)[^\\s"'$\`{</]`,
  'i',
);

/** Names the credential that a text appears to hold, without repeating it. */
export function credentialIn(text: string): string | undefined {
  if (/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/.test(text)) return 'a private key';
  if (/:\/\/[^\s/:@]{0,100}:(?![${])[^\s/@]{1,200}@/.test(text)) return 'a password in a URL';
  const name = ASSIGNMENT.exec(text)?.[1];
  return name && `a value for ${name.toLowerCase()}`;
}

export function credentialUnder(key: string, text: string): string | undefined {
  return SECRET_KEY.test(key) && /^[^$/{]/.test(text) ? `a value for ${key}` : credentialIn(text);
}
