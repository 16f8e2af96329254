import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, onTestFinished, type TestContext } from 'vitest';
import { provided } from './provided';

/** One for each test file, since it takes seconds to start. */
let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A page in Chromium, with cookies of its own, which closes with the test. */
export async function openPage(context: TestContext): Promise<Page> {
  browser ??= chromium.launch({ executablePath: provided('DECISIONS_TEST_CHROMIUM', context) });
  const page = await (await browser).newPage();
  onTestFinished(() => page.close());
  return page;
}
