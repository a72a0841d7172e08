// Preloaded into a gateway. At each SIGUSR2 its monotonic clock jumps a minute, so a test need not wait one.
const realNow = performance.now.bind(performance);
let skippedMs = 0;
performance.now = () => realNow() + skippedMs;
process.on('SIGUSR2', () => (skippedMs += 60_000));
