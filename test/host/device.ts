import type * as Api from 'obsidian';
import { refusingUnknown } from './strict';

/** A Linux desktop, or an Android phone. */
function platformOf(mobile: boolean): Omit<typeof Api.Platform, 'resourcePathPrefix'> {
  return {
    ...{ isDesktop: !mobile, isDesktopApp: !mobile, isLinux: !mobile },
    ...{ isMobile: mobile, isMobileApp: mobile, isAndroidApp: mobile, isPhone: mobile },
    ...{ isIosApp: false, isTablet: false, isMacOS: false, isWin: false, isSafari: false },
  };
}

// The API offers these without an `App`, so a document has room for one host at a time.
export const Platform = refusingUnknown(platformOf(false), 'Platform');
let currentLanguage = 'en';

export function getLanguage(): string {
  return currentLanguage;
}

export function setDevice(mobile: boolean, language: string): void {
  Object.assign(Platform, platformOf(mobile));
  currentLanguage = language;
}
