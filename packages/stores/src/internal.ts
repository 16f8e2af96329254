// For the SDK, which opens a store by its address without making every bundle carry a driver.
export { importInstalled } from './database/drivers';
export { postgresStore } from './postgres/store';
export { sqlite } from './sqlite/sqlite';
