// The system's Firefox, which Playwright drives over WebDriver BiDi: the one that `FIREFOX` names, or else one on `PATH`.
// Later versions open every context with `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 does not know.
import { firefox } from 'playwright-core-for-firefox';
import { findProgram } from './launch-options.mjs';

/** Nothing is asked of the network in the background. The tests need no names, so none is looked up. */
const QUIET = {
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.http.http3.enable': false,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
};

export const launchFirefox = () =>
  firefox.launch({
    channel: 'moz-firefox',
    executablePath: findProgram('FIREFOX', ['firefox-esr', 'firefox']),
    firefoxUserPrefs: QUIET,
  });
