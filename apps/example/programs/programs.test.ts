import { expect, test } from 'vitest';
import { runNode } from '../../../tooling/kit/run-node';

test.each([
  ['types-only', /goes to billing\.\n.*an option that was not declared/],
  ['custom-adapter', /passes \d+ conformance checks.\n{ type: 'boolean', value: true }/],
  [
    'agent',
    /SIMULATED.\nThe message goes to billing.\nThe refund's verdict is ask, because of: exceeds\.\n.*exceeds: odds 0.45 \(simulated\)\n.*diverts: odds 0.02 \(simulated\)/,
  ],
])('%s runs', async (name, output) => {
  const { code, stdout, stderr } = await runNode(['--import', 'tsx', `apps/example/programs/${name}.ts`]);
  expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: expect.stringMatching(output), stderr: '' });
});
