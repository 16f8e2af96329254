import { chromium, type Page } from 'playwright-core';
import { onTestFinished, type TestContext } from 'vitest';
import { provided } from './provided';

/** A page in Chromium, which closes with the test. */
export async function openPage(context: TestContext): Promise<Page> {
  const browser = await chromium.launch({ executablePath: provided('DECISIONS_TEST_CHROMIUM', context) });
  onTestFinished(() => browser.close());
  return browser.newPage();
}
