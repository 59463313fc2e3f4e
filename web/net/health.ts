/** Beyond these a player starts to notice, and should know that the network is the cause. */
export const poorRoundTrip = 0.2;
export const poorLoss = 0.03;
