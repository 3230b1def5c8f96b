/* Prints how many of 200 blocks in a row are held by servos that lag and take whole degrees. */
#include <stdio.h>

#include "policy.h"

static const float ZERO[] = {90, 100, 85}, DIRECTION[] = {1, -1, -1};

static float uniform(void) {
    static unsigned long state = 1;
    state = (state * 1103515245ul + 12345ul) & 0x7ffffffful;
    return (float)state / 2147483648.0f;
}

static void find_tip(const float *angles, float *x, float *y) {
    float heading = 1.5707963f;
    *x = *y = 0;
    for (int j = 0; j < 3; j++) {
        heading += angles[j];
        *x += ddpg_arm_lengths[j] * cosf(heading);
        *y += ddpg_arm_lengths[j] * sinf(heading);
    }
}

int main(void) {
    ddpg_arm_servos arm;
    float shaft[3], angles[3], degrees[3], block_x, block_y, x, y;
    int held = 0;
    ddpg_arm_init(&arm);
    for (int j = 0; j < 3; j++) {
        shaft[j] = arm.zero[j] = ZERO[j];
        arm.direction[j] = DIRECTION[j];
    }
    for (int block = 0; block < 200; block++) {
        int hold = 0;
        for (int j = 0; j < 3; j++) {
            angles[j] = ddpg_arm_joint_min[j] + uniform() * (ddpg_arm_joint_max[j] - ddpg_arm_joint_min[j]);
        }
        find_tip(angles, &block_x, &block_y);
        for (int step = 0; step < 200 && hold < 51; step++) {
            ddpg_arm_step(&arm, step == 3 ? NAN : block_x, block_y, degrees);
            for (int j = 0; j < 3; j++) {
                shaft[j] += 0.3f * (roundf(degrees[j]) - shaft[j]);
                angles[j] = (shaft[j] - ZERO[j]) * DIRECTION[j] / 57.29578f;
                if (!(angles[j] > ddpg_arm_joint_min[j] - 0.01f && angles[j] < ddpg_arm_joint_max[j] + 0.01f)) return 1;
            }
            find_tip(angles, &x, &y);
            hold = hypotf(x - block_x, y - block_y) < DDPG_ARM_BLOCK_TOLERANCE ? hold + 1 : 0;
        }
        held += hold == 51;
    }
    printf("%d\n", held);
    return 0;
}
