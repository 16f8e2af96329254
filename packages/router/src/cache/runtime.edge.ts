/** An edge runtime ends a request's I/O with the request, so one call cannot rely on another's. */
export const CAN_SHARE_REQUESTS: boolean = false;
