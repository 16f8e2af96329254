import { fetchTransport } from './fetch-transport';
import type { Transport } from './transport';

export const defaultTransport: Transport = fetchTransport((url, init) => fetch(url, init));
