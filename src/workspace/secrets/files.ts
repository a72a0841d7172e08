// Which files hold keys or credentials.
import { basename } from 'node:path';
import { parse as parseEnv } from 'dotenv';
import { slashed } from '../paths';
import { isManagedName } from '../places/rebuildable';

const template =
  /(^|[._-])(example|sample|template|tmpl|tpl|dist|defaults?|schema)([._-]|$)|\.(pub|enc|gpg|age|md)$/i;

const secretName =
  /^(\.env(\.(local|prod\w*|stag\w*|live|secrets?|bak|backup|old|orig|save)\b.*)?|\.dev\.vars|id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$).*|[._]netrc|\.pgpass|\.git-credentials|\.htpasswd|\.vault[-_](token|pass\w*)(\.txt)?|\.s3cfg|\.boto|master\.key|kaggle\.json|\.?credentials(\.(json|csv|ya?ml|toml|ini|txt))?|(client_secret|service[-_]?account|.*-adminsdk).*\.json|\.?secrets?\.(json|toml|env|ini|txt)|kubeconfig|.*\.(p12|pfx|jks|keystore|ppk|kdbx|tfstate(\.backup)?|keychain(-db)?))$/i;

const secretPlace =
  /\/(\.ssh(\/(?!(known_hosts|config|authorized_keys)[^/]*$).*)?|\.gnupg(\/.*)?|\.password-store(\/.*)?|\.aws(\/(credentials|(sso|cli)(\/.*)?))?|\.azure(\/.*(token|msal).*)?|\.kube\/config|\.docker\/config\.json|\.config\/(gh\/hosts\.yml|gcloud(\/.*(credentials|tokens).*)?|hub|rclone\/rclone\.conf|stripe\/config\.toml|github-copilot\/\w+\.json|op\/config)|\.codex\/auth\.json|\.gemini\/oauth_creds\.json|\.?huggingface\/(stored_)?tokens?|\.terraform\.d\/credentials[^/]*|config\/credentials\/\w+\.key|Keychains(\/.*)?|(Login Data|logins\.json|key4\.db|cookies\.sqlite|Default\/(Network\/)?Cookies))$|^(\/private)?\/etc\/(g?shadow-?|ssh\/ssh_host_\w+_key|ssl\/private(\/.*)?)$|^\/proc\/[^/]+\/environ$|^(\/var)?\/run\/secrets(\/|$)/;

const envFile = /^\.env[._-]|\.env$|^\.envrc$/i;
const keyFile = /\.(pem|key|p8)$/i;
const publicKeyName = /cert|chain|public|^ca\b|bundle|dhparam/i;
const mayHoldToken = /^(\.npmrc|\.yarnrc\.yml|\.pypirc|\.my\.cnf|secrets?\.ya?ml|.*\.tfvars)$/i;

const secretKey = /key|secret|token|pass|pwd|credential|auth|dsn|private|salt|webhook/i;
const publicKey = /public|publishable|_(url|uri|host|port|path|file|enabled)$/i;
const urlWithPassword = /:\/\/[^\s/:@]*:[^\s/@]+@(?!localhost\b|127\.0\.0\.1\b|\[::1\]|[\w-]+[:/])/;
const assignedToken =
  /(token|password|passwd|secret|_auth|_key|key_base)\w{0,30}["']?[ \t]{0,9}[=:][ \t]{0,9}["']?(?![$<])[^\s"']{4,}/i;
const standIn = /^(|true|false|\d{1,5}|test|testing|dummy|changeme|x+|\$\{?\w+\}?)$/i;

function envHoldsSecret(text: string): boolean {
  return Object.entries(parseEnv(text)).some(
    ([key, value]) =>
      urlWithPassword.test(value) || (secretKey.test(key) && !publicKey.test(key) && !standIn.test(value)),
  );
}

/** A quick test of a name, to pick the files of a folder that are worth `isSecretFile`. */
export function mayBeSecret(path: string): boolean {
  const name = basename(path);
  return (
    [secretName, envFile, keyFile, mayHoldToken].some((pattern) => pattern.test(name)) ||
    secretPlace.test(slashed(path))
  );
}

/** By its name; and where such a name is often harmless, by its text, if that can be read. */
export function isSecretFile(path: string, textOf: () => string | undefined): boolean {
  const name = basename(path);
  const place = slashed(path);
  if (place.endsWith('/.git/config')) return /https?:\/\/[^\s/@]*(:|\w{20})[^\s/@]*@/.test(textOf() ?? '');
  if (!mayBeSecret(path) || template.test(name) || place.split('/').slice(0, -1).some(isManagedName))
    return false;
  if (secretName.test(name) || secretPlace.test(place)) return true;
  const text = textOf();
  if (keyFile.test(name)) {
    if (text === undefined) return !publicKeyName.test(name);
    return text.includes('PRIVATE KEY') || !text.includes('-----BEGIN');
  }
  // UTF-16, as PowerShell saves it, is as good as unreadable.
  if (text === undefined || text.includes('\0')) return true;
  return envFile.test(name) ? envHoldsSecret(text) : assignedToken.test(text);
}
