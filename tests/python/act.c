/* Turns raw observations on standard input into actions on standard output. */
#include <stdio.h>

#include "policy.h"

int main(void) {
    float observation[DDPG_ARM_OBSERVATIONS], action[DDPG_ARM_ACTIONS];
    while (fread(observation, sizeof observation, 1, stdin) == 1) {
        ddpg_arm_act(observation, action);
        fwrite(action, sizeof action, 1, stdout);
    }
    return !ddpg_arm_self_test();
}
