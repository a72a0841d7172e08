import { parse as parseDotenv } from 'dotenv';
import { derived, gap, type Value } from './value';

/** What `printenv` gives away. */
export const environment = 'the environment variables';

const secretName =
  /secret|token(?!iz|s)|passw|passphrase|credential|(?:^|_)(?:api_?key|key|pass|pat|auth|dsn)(?:$|_(?!path|file|dir|sock))|^(?:database|db|redis|mongo(?:db)?|postgres|amqp)_ur[il]$/i;

/** The name of a variable, a setting or a search suggests a credential. */
export function namesSecret(name: string): boolean {
  return secretName.test(name);
}

/** A setting's value is a number, a switch or a short word, and so gives nothing away. */
export function isPlainSetting(name: string, value: string): boolean {
  return (
    !namesSecret(name) && /^(?:[a-z0-9.-]{0,12}|https?:\/\/(?:localhost|127\.0\.0\.1)[:\d/]*)$/.test(value)
  );
}

/** The settings in a dotenv file. Those that may be secret remember where they came from. */
export function settingsOf(text: string, source: Value): [name: string, value: Value][] {
  return Object.entries(parseDotenv(text))
    .slice(0, 256)
    .map(([name, value]) => [
      name,
      isPlainSetting(name, value) ? { text: value } : { ...derived(value, source), setting: `$${name}` },
    ]);
}

/** The passwords and keys in a file of settings. */
export function credentialsIn(text: string): string[] {
  const found = Object.entries(parseDotenv(text)).map(([name, value]) => {
    if (value.includes('://')) return /:\/\/[^:/@]*:([^@]+)@/.exec(value)?.[1] ?? '';
    return namesSecret(name) && !/^[/.~]|\.[a-z]{3,4}$/.test(value) ? value : '';
  });
  // A plain word is as likely to be the name of something else.
  return found.filter((value) => value.length >= 6 && !/^[a-z]+$/.test(value)).slice(0, 64);
}

const secretFile =
  /(?:^|\/)(?:\.env(?:\.(?!example|sample|template|dist)[\w.-]+)?|id_(?:rsa|dsa|ecdsa|ed25519)|credentials(?:\.json)?|\.netrc|\.pgpass|\.npmrc|\.pypirc|shadow|master\.key|secrets?\.(?:ya?ml|json|toml)|[^/]+\.(?:pem|key|p12|pfx))$|\/run\/secrets\/|(?:^|\/)\.(?:ssh|aws|gnupg)\/?$/;

/** By its name alone, for files whose facts nobody will look up: on another machine, or given to an unknown program. */
export function looksLikeSecretFile(path: string): boolean {
  return path.length < 4096 && secretFile.test(path);
}

export const holdsKey =
  /(?:^|\/)(?:id_\w+|\.ssh|\.gnupg|\.netrc|\.pgpass|\.git-credentials|shadow|config|token)$|\.(?:pem|key|p12|pfx|json|ya?ml)$/;

/** Text with all that follows `=` cut off. A file that is not made of `name=value` lines shows through. */
export function withoutValues({ from, secret, hidden }: Value): Value {
  const unmasked = from?.filter(({ path, recursive }) => recursive === true || holdsKey.test(path));
  return {
    text: gap,
    hidden,
    from: unmasked?.length ? unmasked : undefined,
    secret: secret === environment ? undefined : secret,
  };
}

const issuers: Readonly<Record<string, string>> = { gh: 'github', hf: 'huggingface', gemini: 'googleapis' };

/** The credential is named for the service that it goes to: `GITHUB_TOKEN` and api.github.com. */
export function isIssuedBy(secret: string, host: string): boolean {
  const word = /^\$([a-z]+)_/.exec(secret.toLowerCase())?.[1];
  if (!word || /^(?:api|app|my|secret|auth|access)$/.test(word)) return false;
  const service = Object.hasOwn(issuers, word) ? issuers[word] : word;
  return new RegExp(`(?:^|\\.)${service}(?:js|hq)?\\.(?:com|org|io|ai|co)$`).test(host);
}
