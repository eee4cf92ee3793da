export * from './paths.js';
export * from './png.js';
export * from './ports.js';
export * from './process.js';
export * from './sandbox.js';
export * from './server.js';
export * from './terminal.js';
export * from './wait.js';
