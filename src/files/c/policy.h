/* A policy for @TASK@, written by ddpg-arm @RELEASE@. C99 or C++; link with -lm.
 *@ARM@
 * Observation (raw): @OBSERVATION_NAMES@
 * Action (real):     @ACTION_NAMES@
 * Its constants take @FLASH@ bytes of flash, and its working arrays @STACK@ bytes of stack.
 */
#ifndef DDPG_ARM_POLICY_H
#define DDPG_ARM_POLICY_H

#include <math.h>

#define DDPG_ARM_FLASH_BYTES @FLASH@

/* On AVR a constant would be copied to RAM unless it is marked. */
#ifdef __AVR__
#include <avr/io.h>
#include <avr/pgmspace.h>
#if @LARGEST_ARRAY@ > 32767
#error "A layer takes @LARGEST_ARRAY@ bytes, and AVR allows an array 32767. Train with a smaller `hidden`."
#elif @FLASH@ > 64000
#error "The policy takes @FLASH@ bytes, and AVR reads constants only from its first 64 kB of flash. Train with a smaller `hidden`."
#elif @FLASH@ > FLASHEND
#error "The policy takes @FLASH@ bytes, more than this AVR's flash. Train with a smaller `hidden`."
#elif @STACK@ > (RAMEND - RAMSTART) / 2
#error "The policy needs @STACK@ bytes of stack, over half of this AVR's RAM. Train with a smaller `hidden`."
#endif
#define DDPG_ARM_FLASH PROGMEM
#define DDPG_ARM_READ(constant) pgm_read_float(&(constant))
#else
#define DDPG_ARM_FLASH
#define DDPG_ARM_READ(constant) (constant)
#endif

#define DDPG_ARM_OBSERVATIONS @OBSERVATIONS@
#define DDPG_ARM_ACTIONS @ACTIONS@
@TIME_STEP@
@DATA@
enum { DDPG_ARM_RELU, DDPG_ARM_RELU6, DDPG_ARM_TANH, DDPG_ARM_LINEAR };

static inline void ddpg_arm_layer(const float *x, int inputs, const float *weights,
                                  const float *bias, int activation, float *y, int outputs) {
    for (int o = 0; o < outputs; o++) y[o] = 0.0f;
    for (int i = 0; i < inputs; i++, weights += outputs) {
        if (x[i] == 0.0f) continue; /* ReLU leaves many zeros, and small boards multiply slowly. */
        for (int o = 0; o < outputs; o++) y[o] += x[i] * DDPG_ARM_READ(weights[o]);
    }
    for (int o = 0; o < outputs; o++) {
        float sum = y[o] + DDPG_ARM_READ(bias[o]);
        if (activation == DDPG_ARM_TANH) sum = tanhf(sum);
        if (activation <= DDPG_ARM_RELU6 && sum < 0.0f) sum = 0.0f;
        if (activation == DDPG_ARM_RELU6 && sum > 6.0f) sum = 6.0f;
        y[o] = sum;
    }
}

/* Writes the real action for a raw observation. All scaling is done here. */
static inline void ddpg_arm_act(const float observation[DDPG_ARM_OBSERVATIONS],
                                float action[DDPG_ARM_ACTIONS]) {
    float x[2][@WIDEST@];
    for (int i = 0; i < DDPG_ARM_OBSERVATIONS; i++) {
        float centred = observation[i] - DDPG_ARM_READ(ddpg_arm_offset[i]);
        x[0][i] = centred * DDPG_ARM_READ(ddpg_arm_scale[i]);
    }
    @LAYERS@
    for (int i = 0; i < DDPG_ARM_ACTIONS; i++) {
        float low = DDPG_ARM_READ(ddpg_arm_low[i]), high = DDPG_ARM_READ(ddpg_arm_high[i]);
        action[i] = low + (x[@LAST@][i] + 1.0f) / 2.0f * (high - low);
    }
}

/* Returns 1 if this build reproduces the policy's test vectors, and 0 if not. */
static inline int ddpg_arm_self_test(void) {
    const float *next = ddpg_arm_tests;
    for (int test = 0; test < @TESTS@; test++) {
        float observation[DDPG_ARM_OBSERVATIONS], action[DDPG_ARM_ACTIONS];
        for (int i = 0; i < DDPG_ARM_OBSERVATIONS; i++, next++) observation[i] = DDPG_ARM_READ(*next);
        ddpg_arm_act(observation, action);
        for (int i = 0; i < DDPG_ARM_ACTIONS; i++, next++) {
            float range = DDPG_ARM_READ(ddpg_arm_high[i]) - DDPG_ARM_READ(ddpg_arm_low[i]);
            if (!(fabsf(action[i] - DDPG_ARM_READ(*next)) <= @TOLERANCE@ * range)) return 0;
        }
    }
    return 1;
}
@SERVO@
#endif
