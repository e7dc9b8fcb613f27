import { afterAll, beforeAll, it } from 'vitest';
import { launchChromium } from '../browser/chromium';
import { reviewAccident } from '../browser/review-accident';
import { unpack } from './unpack';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

it.for([{ mobile: false }, { mobile: true }])(
  'an accident in llm-wiki is put right: %j',
  async (options, { annotate }) => {
    await annotate(
      `The damage showed after ${await reviewAccident(browser, unpack('llm-wiki'), options)} ms`,
    );
  },
);
