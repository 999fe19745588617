#include "textflag.h"

// PREFETCH_WORD is for the ID that comes 64 later, or near the end for this one. CX counts up to zero. No address can fault.
#define PREFETCH_WORD \
	MOVQ       CX, DX         \
	ADDQ       $64, DX        \
	CMOVQPL    CX, DX         \
	MOVL       (SI)(DX*8), DX \
	SHRL       $6, DX         \
	PREFETCHT1 (DI)(DX*8)

// func addAll(words []uint64, ids [][2]uint32, added []uint32) (count int)
TEXT ·addAll(SB), NOSPLIT, $0-80
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), R9
	MOVQ ids_base+24(FP), SI
	MOVQ ids_len+32(FP), CX
	MOVQ added_base+48(FP), R10
	XORL BX, BX
	LEAQ (SI)(CX*8), SI
	NEGQ CX
	JZ   done
	PCALIGN $64

loop:
	PREFETCH_WORD
	MOVL (SI)(CX*8), AX
	MOVL AX, DX
	SHRL $6, DX
	CMPQ DX, R9
	JAE  done
	MOVQ (DI)(DX*8), R8
	BTSQ AX, R8
	JC   next
	MOVQ R8, (DI)(DX*8)
	MOVL AX, (R10)(BX*4)
	INCQ BX

next:
	INCQ CX
	JNZ  loop

done:
	MOVQ BX, count+72(FP)
	RET

#define MARK(offset) \
	MOVL offset(SI), AX \
	MOVL AX, DX         \
	SHRL $6, DX         \
	CMPQ DX, R9         \
	JAE  done           \
	MOVQ (DI)(DX*8), R8 \
	BTSQ AX, R8         \
	MOVQ R8, (DI)(DX*8)

// func markFours(words []uint64, ids [][2]uint32) (count int)
TEXT ·markFours(SB), NOSPLIT, $0-56
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), R9
	MOVQ ids_base+24(FP), SI
	MOVQ ids_len+32(FP), CX
	ANDQ $-4, CX
	JZ   done
	LEAQ (SI)(CX*8), CX
	PCALIGN $64

loop:
	MARK(0)
	MARK(8)
	MARK(16)
	MARK(24)
	ADDQ $32, SI
	CMPQ SI, CX
	JB   loop

done:
	SUBQ ids_base+24(FP), SI
	SHRQ $3, SI
	MOVQ SI, count+48(FP)
	RET

// func countAmong(words []uint64, ids [][2]uint32) (count int)
TEXT ·countAmong(SB), NOSPLIT, $0-56
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), R9
	MOVQ ids_base+24(FP), SI
	MOVQ ids_len+32(FP), CX
	XORL BX, BX
	LEAQ (SI)(CX*8), SI
	NEGQ CX
	JZ   done
	PCALIGN $64

loop:
	PREFETCH_WORD
	MOVL (SI)(CX*8), AX
	MOVL AX, DX
	SHRL $6, DX
	CMPQ DX, R9
	JAE  next
	MOVQ (DI)(DX*8), R8
	BTQ  AX, R8
	ADCQ $0, BX

next:
	INCQ CX
	JNZ  loop

done:
	MOVQ BX, count+48(FP)
	RET
