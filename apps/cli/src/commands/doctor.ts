import { redact } from '@decisions/sdk';
import type { Command } from 'commander';
import type { Check } from '../doctor/check';
import { checkProviders } from '../doctor/providers';
import { secretsOf } from '../doctor/secrets';
import { checkStore } from '../doctor/store';
import { defaultStore } from '../session/default-store';
import { loadConfig } from '../session/load-config';
import type { GlobalOptions } from '../session/session';
import { columns } from '../terminal/columns';
import { print, printJson } from '../terminal/output';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('ask each configured provider a small question of each kind, and try the store')
    .action((_flags: unknown, command: Command) => doctor(command.optsWithGlobals<GlobalOptions>()));
}

async function doctor(flags: GlobalOptions): Promise<void> {
  const config = await loadConfig(flags.config);
  const store = flags.store ?? config.store ?? defaultStore();
  const secrets = secretsOf(store);
  const checks = [...(await checkProviders(config)), await checkStore(store)].map((check) =>
    check.status === 'failed' ? { ...check, detail: redact(check.detail, secrets) } : check,
  );
  const failed = checks.filter(({ status }) => status === 'failed').length;
  await (flags.json ? printJson({ ok: failed === 0, checks }) : print(...columns(checks.flatMap(toRows))));
  if (failed > 0) throw new Error(`${failed} of ${checks.length} checks failed.`);
}

function toRows({ name, status, detail, remedy, simulated }: Check): string[][] {
  const row = [status === 'failed' ? 'FAILED' : status, name, simulated ? `${detail} SIMULATED.` : detail];
  return remedy ? [row, ['', '', remedy]] : [row];
}
