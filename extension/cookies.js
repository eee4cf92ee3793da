// Reads one site's cookies as a tab sees them.

/** @typedef {import('./host.js').ScopeEntry} ScopeEntry */

/** @param {string} domain The browser writes an IPv6 address in brackets. */
const spelled = (domain) => (domain.includes(':') ? `[${domain}]` : domain);

/**
 * The host permissions that reading `scope` takes. An https pattern would miss every cookie that
 * is not Secure.
 * @param {ScopeEntry[]} scope
 */
export function permissionsFor(scope) {
  const origins = scope.map(
    ({ domain, subdomains }) => `*://${subdomains ? '*.' : ''}${spelled(domain)}/*`,
  );
  return { origins };
}

/**
 * @param {number} tabId
 * @param {ScopeEntry[]} scope
 */
export async function readCookies(tabId, scope) {
  const stores = await chrome.cookies.getAllCookieStores();
  const store = stores.find(({ tabIds }) => tabIds.includes(tabId));
  if (!store) throw new Error('The tab has closed.');
  const { partitionKey } = await chrome.cookies.getPartitionKey({ tabId, frameId: 0 });

  const lists = scope.map(async (entry) => {
    const domain = spelled(entry.domain);
    // A query by URL would miss other paths. The empty key adds partitioned cookies.
    const found = await chrome.cookies.getAll({ domain, storeId: store.id, partitionKey: {} });
    return found.filter((cookie) => entry.subdomains || cookie.domain.replace(/^\./, '') === domain);
  });
  return (await Promise.all(lists)).flat().filter(
    (cookie) =>
      !cookie.partitionKey || cookie.partitionKey.topLevelSite === partitionKey.topLevelSite,
  );
}
