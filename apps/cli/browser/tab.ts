// Names the browser's tab, so that it has a seat of its own on the Review screen.
// A duplicated tab is given a copy of the storage, so every screen takes the name out of it while it is shown.
const tab: string = sessionStorage.getItem('tab') ?? crypto.randomUUID();
sessionStorage.setItem('tab', tab);
const address: URL = new URL(location.href);
if (!address.pathname.endsWith('/review') || address.searchParams.get('tab') === tab) {
  addEventListener('pageshow', () => sessionStorage.removeItem('tab'));
  addEventListener('pagehide', () => sessionStorage.setItem('tab', tab));
} else {
  address.searchParams.set('tab', tab);
  location.replace(address);
}

export {};
