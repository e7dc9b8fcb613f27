import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Page, type ViewportSize } from 'playwright-core';
import { startPreview, type PreviewOptions } from '../host/preview/server';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
// Without these, Chromium calls home at every start.
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };

export interface VaultOptions extends Omit<PreviewOptions, 'port'> {
  theme?: 'light' | 'dark';
  /** The width of the right sidebar, in pixels. */
  sidebar?: number;
  mobile?: boolean;
  /** A computer with a touch screen. A phone always has one. */
  hasTouch?: boolean;
  note?: string;
  /** With false, the plugin waits for `window.enablePlugin()`. */
  enable?: boolean;
  /** Works on a copy in the page's memory. */
  copy?: boolean;
  language?: string;
  /** The stand-in's quirks of these names, in milliseconds. */
  saveDelay?: number;
  fileCallDelay?: number;
  viewport?: ViewportSize;
  deviceScaleFactor?: number;
}

export interface OpenVault {
  page: Page;
  /** Uncaught errors and console errors so far. */
  errors: string[];
  close: () => Promise<void>;
}

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const path = process.env.CHROMIUM || onPath;
  if (!path) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its full path.');
  return path;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: FLAGS });
}

const IN_QUERY = [
  'theme',
  'sidebar',
  'mobile',
  'note',
  'enable',
  'copy',
  'language',
  'saveDelay',
  'fileCallDelay',
];

function queryFor(options: VaultOptions): string {
  const given = Object.entries(options).filter(
    ([name, value]) => IN_QUERY.includes(name) && value !== undefined,
  );
  const spell = (value: unknown) => String(typeof value === 'boolean' ? Number(value) : value);
  return new URLSearchParams(given.map(([name, value]) => [name, spell(value)])).toString();
}

/** Opens a folder in the stand-in, and waits until the plugin is loaded and the index has settled. */
export async function openVault(browser: Browser, options: VaultOptions): Promise<OpenVault> {
  const { vault, plugin, mobile = false, viewport = mobile ? PHONE : DESKTOP, deviceScaleFactor } = options;
  const preview = await startPreview({ vault, plugin });
  let page: Page | undefined;
  const close = async () => {
    await page?.context().close();
    await preview.close();
  };

  try {
    const context = await browser.newContext({
      viewport,
      deviceScaleFactor,
      hasTouch: options.hasTouch ?? mobile,
      isMobile: mobile,
    });
    page = await context.newPage();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(`${preview.url}?${queryFor(options)}`);
    await page.evaluate('window.hostReady');
    return { page, errors, close };
  } catch (error) {
    await close();
    throw error;
  }
}
