export const CAN_SHARE_REQUESTS: boolean = true;
