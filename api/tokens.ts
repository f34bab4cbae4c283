import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../kube/input-error.ts';

const SCOPES = ['ingest', 'read', 'admin'] as const;
export type Scope = (typeof SCOPES)[number];
export type Tokens = ReadonlyMap<Scope, string>;

const SHORTEST = 16;

const variableOf = (scope: Scope) => `KUBE_WHATIF_${scope.toUpperCase()}_TOKEN`;

/** Each scope's token is the file of its name in `folder`, or else is in the environment. */
export function loadTokens(folder: string | undefined, env: NodeJS.ProcessEnv = process.env): Tokens {
  const tokens = new Map<Scope, string>();
  for (const scope of SCOPES) {
    const file = folder && join(folder, scope);
    const origin = file && existsSync(file) ? file : variableOf(scope);
    const token = (origin === file ? readFileSync(file, 'utf8') : env[origin])?.trim();
    if (token === undefined) continue;
    if (token.length < SHORTEST || !/^[!-~]+$/.test(token)) {
      throw new InputError(`the token in ${origin} must be at least ${SHORTEST} ASCII characters, with no spaces`);
    }
    if ([...tokens.values()].includes(token))
      throw new InputError(`the token in ${origin} must differ from the others`);
    tokens.set(scope, token);
  }
  if (folder && tokens.size === 0) {
    throw new InputError(`${folder} has no file named ${SCOPES.join(', ')}; --create-tokens makes them`);
  }
  return tokens;
}

/** Makes the token files that are missing, for their owner alone to read. */
export function createTokens(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of SCOPES.map((scope) => join(folder, scope))) {
    if (!existsSync(file)) writeFileSync(file, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600 });
  }
}

/** Digests have one length, so the comparison tells nothing by its time. */
export function scopeOf(tokens: Tokens, presented: string): Scope | undefined {
  const digest = hash('sha256', presented, 'buffer');
  return [...tokens].find(([, token]) => timingSafeEqual(hash('sha256', token, 'buffer'), digest))?.[0];
}
