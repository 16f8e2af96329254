import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, onTestFinished, type TestContext } from 'vitest';
import { provided } from './provided';

/** One for each test file, since it takes seconds to start. */
let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/**
 * A page in Chromium, with cookies of its own, which closes with the test.
 * Without Chromium it skips synchronously, before the test starts a server beside it.
 */
export function openPage(context: TestContext): Promise<Page> {
  browser ??= chromium.launch({ executablePath: provided('DECISIONS_TEST_CHROMIUM', context) });
  return browser.then(async (started) => {
    const page = await started.newPage();
    onTestFinished(() => page.close());
    return page;
  });
}
