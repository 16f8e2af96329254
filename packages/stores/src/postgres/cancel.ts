import { connect } from 'node:net';
import { type Connection, ignoreError, socketOf } from './pool';

/** The protocol's code for a CancelRequest. */
const CANCEL_REQUEST = 80_877_102;
const LIMIT_MS = 1000;

/**
 * Asks the server to stop a connection's statement. Closing the socket is not enough, since a backend that waits for a
 * lock does not notice. The request needs no login or free backend, and PgBouncer passes it on while the connection is
 * open. It may arrive late, so the connection must not be used again. This never rejects.
 */
export async function cancelStatement(connection: Connection): Promise<void> {
  const { processID, secretKey, host, port } = Object(connection);
  const { remoteAddress, remotePort } = socketOf(connection) ?? {};
  const address = remotePort
    ? { host: remoteAddress, port: remotePort }
    : host?.startsWith('/') && { path: `${host}/.s.PGSQL.${port}` };
  if (!address || typeof processID !== 'number' || typeof secretKey !== 'number') return;
  const request = Buffer.alloc(16);
  for (const [place, field] of [request.length, CANCEL_REQUEST, processID, secretKey].entries())
    request.writeInt32BE(field, place * 4);
  const socket = connect(address).on('error', ignoreError).resume();
  socket.setTimeout(LIMIT_MS, () => socket.destroy()).write(request);
  await new Promise((resolve) => socket.once('close', resolve));
}
