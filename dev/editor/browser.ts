import { chromium } from 'playwright-core';
import { systemProgram } from '../tools';

const names = ['chromium', 'chromium-browser', 'google-chrome'];

/** A headless Chromium that can reach this machine only. */
export function launchBrowser() {
  const executablePath = process.env.CHROME_BIN || systemProgram(names, ['chromium', 'fonts-liberation']);
  return chromium.launch({
    executablePath,
    args: [
      ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-gpu'],
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ],
  });
}
